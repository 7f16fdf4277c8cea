solver_tests += {'canvas': files('canvas_test.cpp'), 'painter': files('painter_test.cpp')}
