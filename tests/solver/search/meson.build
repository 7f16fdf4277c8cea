solver_tests += {'search': files('router_test.cpp')}
