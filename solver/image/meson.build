solver_sources += files(
  'block.cpp',
  'copy.cpp',
  'luma.cpp',
  'pose.cpp',
  'rgb.cpp',
  'sample.cpp',
  'usable.cpp',
  'warp.cpp',
  'wrap.cpp',
)
