plugin_sources += files(
  'controls.cpp',
  'element.cpp',
  'frame_clock.cpp',
  'log.cpp',
  'pointer.cpp',
  'properties.cpp',
  'report.cpp',
  'stream.cpp')
