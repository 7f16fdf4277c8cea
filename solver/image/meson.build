solver_sources += files('block.cpp', 'luma.cpp', 'pose.cpp', 'sample.cpp', 'warp.cpp', 'wrap.cpp')
