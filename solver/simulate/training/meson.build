# The generator of training pictures. Only the trainer and the tests link it.
training = static_library('mazesolve-training',
  files('annexes.cpp', 'assets.cpp', 'attempts.cpp', 'built.cpp', 'canvas.cpp', 'colours.cpp', 'covers.cpp',
    'distortion.cpp', 'example.cpp', 'exposure.cpp', 'floors.cpp', 'layout.cpp', 'partition.cpp',
    'patterns.cpp', 'ruled_walls.cpp', 'signs.cpp', 'surroundings.cpp', 'textures.cpp', 'tubes.cpp',
    'walls.cpp'),
  include_directories: solver_includes,
  dependencies: solver_deps,
  cpp_args: cpp.get_supported_arguments('-fno-math-errno'),
  build_by_default: false)
# It needs the simulator and the solver too.
training_dep = declare_dependency(link_with: training)
