solver_sources += files('candidate.cpp', 'floor.cpp', 'ink.cpp', 'placement.cpp', 'reading.cpp',
  'sheet_picture.cpp', 'tunnel.cpp', 'words.cpp')
