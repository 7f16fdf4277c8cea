solver_sources += files(
  'fixed_view.cpp',
  'frame_maze.cpp',
  'lock_manager.cpp',
  'locked_maze.cpp',
)
