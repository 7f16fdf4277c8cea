solve_rig = declare_dependency(
  link_with: static_library('solve-rig', 'monkey.cpp', 'rig.cpp',
    meson.project_source_root() / 'gst-plugin/solve/frame_clock.cpp',
    dependencies: element_test_dep),
  dependencies: dependency('gstreamer-controller-1.0', include_type: 'system'))

foreach name : ['frames', 'stream', 'controls', 'hostile', 'threads', 'soak']
  element_tests += {name: files(name + '_test.cpp')}
endforeach
