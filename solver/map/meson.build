solver_sources += files()
