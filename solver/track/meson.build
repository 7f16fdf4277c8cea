solver_sources += files('anchors.cpp', 'fit.cpp', 'landmarks.cpp', 'patch.cpp', 'sums.cpp', 'tracker.cpp',
  'witness.cpp')
