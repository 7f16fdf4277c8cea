solver_sources += files('conflict.cpp', 'words.cpp')
