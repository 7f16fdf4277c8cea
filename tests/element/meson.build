# gst-check carries its own copy of Check, so these programs must not link the system's.
gst_check_dep = dependency('gstreamer-check-1.0', include_type: 'system')
element_test_dep = declare_dependency(
  link_with: static_library('element-harness', 'harness.cpp',
    cpp_args: get_option('b_sanitize').contains('address') ? '-DWITH_LEAK_SANITIZER' : [],
    dependencies: [glue_dep, gst_check_dep]),
  include_directories: '.',
  dependencies: [glue_dep, footage_dep, gst_check_dep])

# For any test that runs the plugins from the build folder.
plugin_test_env = {
  'GST_PLUGIN_PATH': plugin_build_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
}

element_test_env = plugin_test_env + {'G_SLICE': 'always-malloc'}
if get_option('b_sanitize') == 'none'
  element_test_env += {'GST_TRACERS': 'leaks'}
else
  element_test_env += {
    # GStreamer's plugin scanner is not built with the sanitizer, so it could not load our plugins.
    'GST_REGISTRY_FORK': 'no',
    'TSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'threads.supp',
  }
endif

# `name: [sources]`
element_tests = {'testsrc': files('testsrc_test.cpp')}
subdir('solve')

foreach name, sources : element_tests
  test(name, executable('test-' + name, sources, dependencies: [element_test_dep, solve_rig]),
    env: element_test_env,
    depends: [plugin, catalogues],
    suite: 'element',
    priority: name == 'hostile' ? 1 : 0,  # the longest
    timeout: 600)
endforeach
