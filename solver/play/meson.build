solver_sources += files('pen_line.cpp', 'player.cpp', 'trail.cpp')
