plugin_sources += files(
  'controls.cpp',
  'element.cpp',
  'frame_clock.cpp',
  'log.cpp',
  'pointer.cpp',
  'properties.cpp',
  'report.cpp',
  'stream.cpp')

pango = dependency('pangoft2', required: get_option('pango'), include_type: 'system')
plugin_sources += files(pango.found() ? 'typesetter.cpp' : 'no_typesetter.cpp')
if not pango.found()
  summary('Captions', 'in English only: other languages need Pango')
endif
