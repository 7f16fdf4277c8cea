solver_sources += files('luma.cpp', 'pose.cpp', 'sample.cpp', 'warp.cpp', 'wrap.cpp')
