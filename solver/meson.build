# Only the OpenCV modules in use are linked, so that the plugin loads in milliseconds. Debian ships
# opencv4.pc only with all the others, so the headers may have to be found without it.
opencv_package = dependency('opencv4', 'opencv5', required: false, include_type: 'system')
opencv_modules = ['core', 'imgproc']
if opencv_package.found()
  if opencv_package.version().version_compare('>= 5')
    opencv_modules += 'geometry'
  endif
  opencv_headers = opencv_package.partial_dependency(compile_args: true, includes: true)
  opencv_dirs = [opencv_package.get_variable('libdir')]
else
  opencv_headers = declare_dependency(compile_args: ['-isystem', '/usr/include/opencv4'])
  opencv_dirs = []
endif
solver_deps = [opencv_headers, dependency('libhwy', include_type: 'system')]
foreach module : opencv_modules
  solver_deps += cpp.find_library('opencv_' + module, dirs: opencv_dirs)
endforeach
# From 4.7 on it is a part of objdetect, with another interface.
aruco = cpp.find_library('opencv_aruco', dirs: opencv_dirs, required: get_option('markers').require(
  not opencv_package.found() or opencv_package.version().version_compare('< 4.7'),
  error_message: 'markers need the aruco module of OpenCV 4.6'))
solver_deps += aruco
if not aruco.found()
  summary('Markers', 'not built: they need the aruco module of OpenCV 4.6')
endif

solver_includes = include_directories('include', '.')
solver_sources = []
foreach stage : ['image', 'mask', 'model', 'network', 'read', 'find', 'track', 'map', 'search',
    'play', 'draw', 'plan', 'report', 'revise', 'robot', 'lock', 'session']
  subdir(stage)
endforeach

# The whole solver, internals included, for this project's plugins and tests.
solver_core = static_library('mazesolve-core', solver_sources,
  include_directories: solver_includes,
  dependencies: solver_deps,
  cpp_args: cpp.get_supported_arguments('-fno-math-errno'),
  gnu_symbol_visibility: 'inlineshidden',
  pic: true)
solver_core_dep = declare_dependency(
  link_with: solver_core,
  include_directories: solver_includes,
  dependencies: solver_deps)

# The installed library: the public interface alone.
exports = meson.current_source_dir() / 'exports.map'
solver_library = shared_library('mazesolve',
  link_whole: solver_core,
  dependencies: solver_deps,
  link_args: cpp.get_supported_link_arguments('-Wl,--version-script=' + exports),
  link_depends: exports,
  version: meson.project_version(),
  install: get_option('library'),
  install_tag: 'library')
if get_option('library')
  install_subdir('include/mazesolve', install_dir: get_option('includedir'), install_tag: 'devel')
  import('pkgconfig').generate(
    name: 'mazesolve',
    description: 'Finds, follows and solves mazes in pictures and video',
    libraries: ['-L${libdir}', '-lmazesolve'])
endif
meson.override_dependency('mazesolve',
  declare_dependency(link_with: solver_library, include_directories: 'include'))

if not meson.is_subproject() and (get_option('plugin') or get_option('tests').allowed())
  subdir('simulate')
endif
