solver_sources += files('grid.cpp', 'lab.cpp', 'morphology.cpp', 'openings.cpp', 'recorder.cpp',
  'searches.cpp', 'skeleton.cpp', 'waves.cpp')
