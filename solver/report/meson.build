solver_sources += files(
  'report.cpp',
  'wall_map.cpp',
)
