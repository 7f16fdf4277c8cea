solver_sources += files('pose.cpp', 'sample.cpp', 'wrap.cpp')
