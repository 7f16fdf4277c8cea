solver_sources += files(
  'anchors.cpp',
  aruco.found() ? 'aruco.cpp' : 'no_aruco.cpp',
  'corner.cpp',
  'filters.cpp',
  'fit.cpp',
  'landmarks.cpp',
  'overlay.cpp',
  'patch.cpp',
  'stillness.cpp',
  'sums.cpp',
  'tiling.cpp',
  'tracker.cpp',
  'match_verifier.cpp')
