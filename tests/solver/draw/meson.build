solver_tests += {'canvas': files('canvas.cpp'), 'painter': files('painter.cpp')}
