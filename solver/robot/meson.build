solver_sources += files(
  'arena.cpp',
  'follow_target.cpp',
  'followers.cpp',
  'lifting.cpp',
)
