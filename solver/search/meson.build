solver_sources += files(
  'board.cpp', 'centreline.cpp', 'gate_search.cpp', 'gates.cpp', 'polyline.cpp', 'router.cpp')
solver_sources += files('classic.cpp')
subdir('classic')
