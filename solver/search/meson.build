solver_sources += files(
  'board.cpp',
  'centreline.cpp',
  'centring.cpp',
  'classic.cpp',
  'clearance.cpp',
  'gate_search.cpp',
  'gates.cpp',
  'polyline.cpp',
  'router.cpp')
subdir('classic')
