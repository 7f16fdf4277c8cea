solver_tests += {'network': files('network_test.cpp')}
