solver_tests += {'simulate': files('simulate.cpp')}
