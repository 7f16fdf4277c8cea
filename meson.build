project('mazesolve', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2'])

cpp = meson.get_compiler('cpp')

subdir('solver')
subdir('gst-plugin')
subdir('examples')
subdir('tests')
