project('mazesolve', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2'])

cpp = meson.get_compiler('cpp')

subdir('solver')
if meson.is_subproject()
  subdir_done()
endif

subdir('python')

test_packages = ['check', 'lept']
if get_option('plugin')
  subdir('gst-plugin')
  subdir('examples')
  subdir('tools/train')
  test_packages += ['gstreamer-check-1.0', 'benchmark']
endif

tests = get_option('tests')
foreach package : test_packages
  tests = tests.require(dependency(package, required: tests).found())
endforeach
if tests.allowed()
  subdir('tests')
endif
