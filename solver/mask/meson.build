solver_sources += files(
  'blobs.cpp',
  'geodesic.cpp',
  'morphology.cpp',
  'runs.cpp',
  'samples.cpp',
)
