solver_tests += {'image': files('sample_test.cpp')}
