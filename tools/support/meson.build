# What the command and the kiosk share.
support_dep = declare_dependency(
  link_with: static_library('program-support',
    'camera.cpp', 'chain.cpp', 'option_values.cpp', 'plugin.cpp', 'snapshot.cpp',
    include_directories: '..',
    cpp_args: [
      '-DPLUGIN_FILE="libgstmazesolve.so"',
      '-DPLUGIN_INSTALL_DIR="@0@"'.format(get_option('prefix') / plugin_install_dir),
    ],
    dependencies: [glue_dep, pixbuf_dep, dependency('libpng', include_type: 'system')]),
  include_directories: '..',
  dependencies: [glue_dep, pixbuf_dep])
