solver_sources += files('enclosure.cpp', 'finder.cpp', 'search.cpp', 'survey.cpp')
