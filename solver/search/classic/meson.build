solver_sources += files(
  'grid.cpp',
  'lab.cpp',
  'morphology.cpp',
  'recorder.cpp',
  'searches.cpp',
  'skeleton.cpp',
  'waves.cpp',
)
