solver_sources += files(
  'ends.cpp',
  'outer_corners.cpp',
  'pins.cpp',
  'planner.cpp',
  'sheet_axes.cpp',
  'whole_frame.cpp',
)
