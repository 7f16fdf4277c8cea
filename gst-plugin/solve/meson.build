plugin_sources += files(
  'controls.cpp',
  'element.cpp',
  'pace.cpp',
  'pointer.cpp',
  'properties.cpp',
  'report.cpp',
  'stream.cpp')
