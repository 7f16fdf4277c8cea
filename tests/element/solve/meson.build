solve_rig = declare_dependency(
  link_with: static_library('solve-rig', 'monkey.cpp', 'rig.cpp',
    meson.project_source_root() / 'gst-plugin/solve/frame_clock.cpp',
    dependencies: element_test_dep),
  compile_args: '-DCAN_TRANSLATE=@0@'.format(pango.found() and catalogues.length() > 0),
  dependencies: dependency('gstreamer-controller-1.0', include_type: 'system'))

foreach name : ['frames', 'stream', 'controls', 'play', 'hostile', 'threads', 'soak']
  element_tests += {name: files(name + '_test.cpp')}
endforeach
