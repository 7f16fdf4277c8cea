gst_gl_dep = dependency('gstreamer-gl-1.0', version: gst_version, include_type: 'system',
  required: get_option('gl'))
if not gst_gl_dep.found()
  subdir_done()
endif

# The search alone, which the benchmark runs without the element.
wave_search_dep = declare_dependency(
  link_with: static_library('wave-search', 'objects.cpp', 'wave_search.cpp',
    dependencies: [glue_dep, gst_gl_dep],
    gnu_symbol_visibility: 'inlineshidden',
    pic: true),
  dependencies: [glue_dep, gst_gl_dep])

plugins += shared_library('gstglmazewave', 'element.cpp', 'overlay.cpp', 'renderer.cpp',
  dependencies: wave_search_dep,
  gnu_symbol_visibility: 'inlineshidden',
  link_args: plugin_link_args,
  link_depends: plugin_exports,
  install: true,
  install_dir: plugin_install_dir)
