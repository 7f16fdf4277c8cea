solver_sources += files(
  'exposure.cpp',
  'glimpse.cpp',
  'mark_follower.cpp',
  'masks.cpp',
  'memory.cpp',
  'patrol.cpp',
  'sheet_map.cpp',
  'sight.cpp',
  'scribbles.cpp',
  'verdict.cpp',
  'watch.cpp')
