kiosk = disabler()
gtk_dep = dependency('gtk+-3.0', required: get_option('kiosk'), include_type: 'system')
if gtk_dep.found()
  kiosk = executable('mazesolve-kiosk', 'feed.cpp', 'kiosk.cpp', 'main.cpp', 'panel.cpp',
    dependencies: [support_dep, gtk_dep])
endif
