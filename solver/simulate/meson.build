# Generated mazes and a simulated camera, for mazetestsrc, the tests and the benchmarks.
simulate_sources = files(
  'camera.cpp', 'clip.cpp', 'frame.cpp', 'geometry.cpp', 'maze.cpp', 'optics.cpp', 'oracle.cpp',
  'paint.cpp', 'props.cpp', 'robot.cpp', 'routes.cpp', 'scenes.cpp', 'sheet.cpp', 'shot.cpp',
  'tiling.cpp', 'weave.cpp')
simulate = static_library('mazesolve-simulate', simulate_sources,
  include_directories: solver_includes,
  dependencies: solver_deps,
  cpp_args: cpp.get_supported_arguments('-fno-math-errno'),
  gnu_symbol_visibility: 'inlineshidden',
  pic: true)
simulate_dep = declare_dependency(
  link_with: simulate,
  dependencies: solver_core_dep)

subdir('training')
