command = disabler()
command_deps = []
foreach package : [
  'gstreamer-app-1.0', 'gio-2.0', 'json-glib-1.0', 'cairo-pdf', 'pangocairo', 'poppler-glib',
  'x11', 'yaml-cpp', 'zlib',
]
  command_deps += dependency(package, required: get_option('command'), include_type: 'system')
endforeach
command_deps += dependency('gexiv2-0.16', 'gexiv2', required: get_option('command'),
  include_type: 'system')
foreach needed : command_deps + pixbuf_dep
  if not needed.found()
    summary('Command', 'not built: it is disabled, or lacks a library named above')
    subdir_done()
  endif
endforeach

# The stage viewer reads pictures too.
picture_dep = declare_dependency(
  link_with: static_library('picture', 'picture.cpp', dependencies: [support_dep, command_deps]),
  dependencies: [support_dep, command_deps])

# The kiosk opens its source and sets properties as the command does.
command_parts = static_library('command-parts',
  'answers.cpp', 'batch.cpp', 'bus_faults.cpp', 'confined.cpp', 'destination.cpp', 'document.cpp',
  'gates.cpp', 'input.cpp', 'job.cpp', 'map_files.cpp', 'maze_page.cpp', 'mp4_header.cpp',
  'network_camera.cpp', 'observer.cpp', 'options.cpp', 'output_file.cpp', 'page_ink.cpp',
  'page_solver.cpp', 'pdf_damage.cpp', 'pdf_file.cpp', 'pdf_writer.cpp', 'plan.cpp',
  'properties.cpp', 'recorder.cpp', 'report.cpp', 'source.cpp', 'storyboard.cpp', 'window.cpp',
  picture_solving_sources,
  dependencies: [picture_dep, simulate_dep, pango])
command_dep = declare_dependency(link_with: command_parts, dependencies: [picture_dep, simulate_dep])

command = executable('mazesolve', 'main.cpp', dependencies: command_dep, install: true)
install_man('mazesolve.1')
