solver_sources += files('band.cpp', 'canvas.cpp', 'color.cpp', 'painter.cpp', 'route.cpp', 'viewport.cpp')
