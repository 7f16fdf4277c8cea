solver_tests += {'image': files('sample.cpp')}
