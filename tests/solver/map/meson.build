solver_tests += {'map': files('watch_test.cpp')}
