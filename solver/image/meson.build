solver_sources += files(
  'block.cpp',
  'calibration_file.cpp',
  'copy.cpp',
  'lens.cpp',
  'luma.cpp',
  'pose.cpp',
  'rgb.cpp',
  'sample.cpp',
  'usable.cpp',
  'warp.cpp',
  'wrap.cpp',
)
