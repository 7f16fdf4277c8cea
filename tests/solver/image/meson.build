solver_tests += {'image': files('image_test.cpp')}
