solver_tests += {'find': files('reading_test.cpp')}
