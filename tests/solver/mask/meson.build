solver_tests += {'mask': files('mask_test.cpp')}
