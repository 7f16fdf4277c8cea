solver_sources += files(
  'blobs.cpp',
  'geodesic.cpp',
  'morphology.cpp',
  'pieces.cpp',
  'runs.cpp',
  'samples.cpp',
)
