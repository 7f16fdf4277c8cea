solver_tests += {'trail': files('trail_test.cpp')}
