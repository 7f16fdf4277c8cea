solver_sources += files(
  'candidate.cpp',
  'closed_floor.cpp',
  'finder.cpp',
  'inspect.cpp',
  'promise.cpp',
  'rank.cpp',
  'rectify.cpp',
  'search.cpp',
  'strokes.cpp',
  'survey.cpp',
)
