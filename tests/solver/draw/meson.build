solver_tests += {'canvas': files('canvas.cpp')}
