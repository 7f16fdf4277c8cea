solver_sources += files('enclosure.cpp', 'every_maze.cpp', 'finder.cpp', 'search.cpp', 'survey.cpp',
  'tangle.cpp')
