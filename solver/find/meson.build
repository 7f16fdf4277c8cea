solver_sources += files('floor.cpp')
