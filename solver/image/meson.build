solver_sources += files('copy.cpp', 'block.cpp', 'luma.cpp', 'pose.cpp', 'sample.cpp', 'warp.cpp', 'wrap.cpp')
