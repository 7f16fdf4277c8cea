solver_sources += files(
  'board.cpp', 'centreline.cpp', 'distances.cpp', 'gates.cpp', 'polyline.cpp', 'router.cpp')
solver_sources += files('classic.cpp')
subdir('classic')
