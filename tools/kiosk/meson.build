kiosk = disabler()
gtk_dep = dependency('gtk+-3.0', include_type: 'system', required: get_option('kiosk').require(
  not is_disabler(command), error_message: 'it is built from parts of the command'))
if not gtk_dep.found()
  subdir_done()
endif

# A test runs these alone.
visit_dep = declare_dependency(
  link_with: static_library('visit', 'board.cpp', 'prompt.cpp', 'visit.cpp',
    dependencies: [simulate_dep, support_dep]),
  dependencies: [simulate_dep, support_dep])

key_file = get_option('prefix') / get_option('sysconfdir') / 'mazesolve/kiosk.ini'
kiosk = executable('mazesolve-kiosk',
  'confetti.cpp', 'config.cpp', 'director.cpp', 'feed.cpp', 'key_file.cpp', 'kiosk.cpp',
  'language.cpp', 'main.cpp', 'origins.cpp', 'panel.cpp', 'style.cpp', 'touch.cpp',
  import('gnome').compile_resources('kiosk_resources', 'resources.xml'),
  cpp_args: '-DKEY_FILE="@0@"'.format(key_file),
  dependencies: [command_dep, gtk_dep, visit_dep],
  install: true)

data_dir = get_option('datadir')
install_man('data/mazesolve-kiosk.1')
install_data('data/mazesolve-kiosk.desktop', install_dir: data_dir / 'applications')
install_data('mazesolve-kiosk.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
# Not as the key file itself, which the next installation would overwrite.
install_data('data/kiosk.ini', install_dir: data_dir / 'mazesolve')
install_data('data/mazesolve-kiosk.sysusers', rename: 'mazesolve-kiosk.conf',
  install_dir: 'lib/sysusers.d')
configure_file(input: 'data/mazesolve-kiosk.service.in', output: '@BASENAME@',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system')
