command = disabler()
command_deps = []
foreach package : ['gstreamer-app-1.0', 'gio-2.0', 'json-glib-1.0', 'cairo-pdf']
  command_deps += dependency(package, required: get_option('command'), include_type: 'system')
endforeach
foreach needed : command_deps + pixbuf_dep
  if not needed.found()
    subdir_done()
  endif
endforeach

command = executable('mazesolve',
  'gates.cpp', 'input.cpp', 'job.cpp', 'main.cpp', 'messages.cpp', 'observer.cpp', 'options.cpp',
  'output_file.cpp', 'picture.cpp', 'plan.cpp', 'print.cpp', 'recorder.cpp', 'report.cpp',
  'source.cpp',
  dependencies: [support_dep, simulate_dep, command_deps],
  install: true)
install_man('mazesolve.1')
