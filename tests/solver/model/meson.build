solver_tests += {'model': files('parts_test.cpp')}
