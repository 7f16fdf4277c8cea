pixbuf_dep = dependency('gdk-pixbuf-2.0', include_type: 'system',
  required: get_option('command').enabled() or get_option('kiosk').enabled())
if pixbuf_dep.found()
  subdir('support')
endif
subdir('command')
subdir('kiosk')
subdir('train')
