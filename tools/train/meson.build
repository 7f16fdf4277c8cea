executable('mazesolve-examples', 'examples.cpp',
  dependencies: [training_dep, simulate_dep, solver_core_dep],
  build_by_default: false)
