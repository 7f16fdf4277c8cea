solver_tests += {'read': files('parts_test.cpp')}
