solver_tests += {'simulate': files('simulate_test.cpp')}
