solver_sources += files(
  'anchors.cpp',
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
  'witness.cpp')
