solver_sources += files('conflict.cpp', 'words.cpp')
solver_sources += files('whole_frame.cpp', 'whole_frame_reading.cpp')
