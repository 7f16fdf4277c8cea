robot = executable('robot', 'robot.cpp',
  dependencies: [gst_dep, dependency('gstreamer-app-1.0', include_type: 'system')])
