solver_sources += files(
  'blobs.cpp',
  'morphology.cpp',
  'runs.cpp',
  'samples.cpp',
)
