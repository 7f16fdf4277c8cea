gst_version = '>= 1.22'
gst_dep = dependency('gstreamer-1.0', version: gst_version, include_type: 'system')
gst_video_dep = dependency('gstreamer-video-1.0', version: gst_version, include_type: 'system')

plugin_build_dir = meson.current_build_dir()
plugin_install_dir = get_option('plugin_dir')
if plugin_install_dir == ''
  plugin_install_dir = get_option('libdir') / 'gstreamer-1.0'
endif

plugin_path = get_option('prefix') / plugin_install_dir
scanned_paths = [
  gst_dep.get_variable('pluginsdir'),
  import('fs').expanduser('~/.local/share/gstreamer-1.0/plugins'),
]
if plugin_path not in scanned_paths
  advice = ('GStreamer does not look in @0@. After installing, export GST_PLUGIN_PATH=@0@ ' +
    'or install again with -Dplugin_dir=@1@').format(plugin_path, scanned_paths[0])
  summary('Plugins', advice)
  # Meson hides what an install script prints, but shows its arguments.
  meson.add_install_script('true', advice, install_tag: 'advice')
endif

# What the elements of both modules, and the programs, share.
glue_dep = declare_dependency(
  link_with: static_library('mazesolve-glue',
    'common/cameras.cpp', 'common/frame_image.cpp', 'common/jpeg.cpp', 'common/scene_field.cpp',
    dependencies: [gst_dep, gst_video_dep, solver_core_dep],
    gnu_symbol_visibility: 'inlineshidden',
    pic: true),
  include_directories: '.',
  compile_args: [
    '-DPACKAGE="@0@"'.format(meson.project_name()),
    '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
    '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  ],
  dependencies: [gst_dep, gst_video_dep, solver_core_dep])

plugin_exports = meson.current_source_dir() / 'exports.map'
plugin_link_args = cpp.get_supported_link_arguments('-Wl,--version-script=' + plugin_exports)

plugin_sources = files('plugin.cpp')
subdir('camera')
subdir('solve')
subdir('testsrc')

plugin = shared_library('gstmazesolve', plugin_sources,
  dependencies: [glue_dep, simulate_dep, pango],
  cpp_args: '-DLOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  gnu_symbol_visibility: 'inlineshidden',
  link_args: plugin_link_args,
  link_depends: plugin_exports,
  install: true,
  install_dir: plugin_install_dir)
plugins = [plugin]
subdir('gl')

meson.add_devenv({'GST_PLUGIN_PATH': plugin_build_dir}, method: 'prepend')
