solver_tests += {
  'bridges': files('bridges_test.cpp'),
  'changes': files('changes_test.cpp'),
  'controls': files('controls_test.cpp'),
  'fixed-camera': files('fixed_camera_test.cpp'),
  'revision': files('revision_test.cpp'),
  'robot-body': files('robot_test.cpp'),
  'scenes': files('scenes_test.cpp'),
  'solve-all': files('solve_all_test.cpp'),
  'wall-map': files('wall_map_test.cpp'),
}
