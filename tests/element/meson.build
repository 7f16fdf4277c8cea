# gst-check carries its own copy of Check, so these programs must not link the system's.
element_test_dep = declare_dependency(
  link_with: static_library('element-harness', 'harness.cpp',
    dependencies: [glue_dep, dependency('gstreamer-check-1.0', include_type: 'system')]),
  include_directories: '.',
  dependencies: [glue_dep, simulate_dep, dependency('gstreamer-check-1.0', include_type: 'system')])

# For any test that runs the plugins from the build folder.
plugin_test_env = {
  'GST_PLUGIN_PATH': plugin_build_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
}

# `name: [sources]`
element_tests = {}
element_tests += {'testsrc': files('testsrc.cpp')}
subdir('solve')

foreach name, sources : element_tests
  test(name, executable('test-' + name, sources, dependencies: [element_test_dep, solve_rig]),
    env: plugin_test_env + {'GST_TRACERS': 'leaks', 'G_SLICE': 'always-malloc'},
    depends: plugins,
    suite: 'element',
    timeout: 600)
endforeach
