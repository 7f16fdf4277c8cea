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
typesetter_source = files(pango.found() ? 'typesetter.cpp' : 'no_typesetter.cpp')
plugin_sources += typesetter_source
if not pango.found()
  summary('Captions', 'in English only: other languages need Pango')
endif

# The command solves pictures with these, and no pipeline.
picture_solving_sources = files('properties.cpp', 'report.cpp') + typesetter_source
