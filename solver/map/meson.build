solver_sources += files(
  'census.cpp',
  'comparison.cpp',
  'exposure.cpp',
  'glimpse.cpp',
  'mark_follower.cpp',
  'memory.cpp',
  'patrol.cpp',
  'scribbles.cpp',
  'sheet_map.cpp',
  'sight.cpp',
  'verdict.cpp',
  'watch.cpp',
)
