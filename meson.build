project('mazesolve', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['buildtype=release', 'warning_level=2'])

cpp = meson.get_compiler('cpp')
if cpp.get_id() == 'gcc'
  # `tests/run arm64` has a cross compiler of version 15.
  compiler_is_new = cpp.version().version_compare(meson.is_cross_build() ? '>= 15' : '>= 16')
else
  compiler_is_new = cpp.check_header('print', args: '-std=c++23')
endif
if not compiler_is_new
  error('mazesolve needs GCC 16 or later, and the compiler is @0@ @1@.'.format(cpp.get_id(),
    cpp.version()), 'Set CXX to a newer one, and start with an empty build folder.')
endif
# Meson 1.0, which Debian 12 has, takes no such `cpp_std`.
add_project_arguments('-std=c++23', language: 'cpp')

subdir('solver')
if meson.is_subproject()
  subdir_done()
endif

subdir('python')

test_packages = ['check', 'lept']
if get_option('plugin')
  subdir('po')
  subdir('gst-plugin')
  subdir('tools')
  subdir('examples')
  test_packages += ['gstreamer-check-1.0', 'benchmark']
endif

tests = get_option('tests')
foreach package : test_packages
  tests = tests.require(dependency(package, required: tests).found())
endforeach
if tests.allowed()
  subdir('tests')
endif
