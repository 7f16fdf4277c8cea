solver_sources += files(
  'lock_state.cpp',
  'preference.cpp',
  'rereader.cpp',
)
