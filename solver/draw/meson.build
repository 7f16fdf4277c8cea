solver_sources += files('band.cpp', 'bends.cpp', 'blank.cpp', 'canvas.cpp', 'caption.cpp',
  'color.cpp', 'contrast.cpp', 'painter.cpp', 'pen.cpp', 'route.cpp', 'search_display.cpp',
  'text.cpp', 'viewport.cpp')
