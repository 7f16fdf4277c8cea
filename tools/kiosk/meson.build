kiosk = disabler()
gtk_dep = dependency('gtk+-3.0', required: get_option('kiosk'), include_type: 'system')
if gtk_dep.found()
  # A test runs this part alone.
  feed_dep = declare_dependency(
    link_with: static_library('feed', 'feed.cpp', 'touch.cpp',
      include_directories: '..',
      dependencies: [support_dep, gtk_dep]),
    include_directories: '..',
    dependencies: [support_dep, gtk_dep])
  kiosk = executable('mazesolve-kiosk', 'kiosk.cpp', 'main.cpp', 'panel.cpp',
    dependencies: feed_dep)
endif
