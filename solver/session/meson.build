solver_sources += files(
  'conflict.cpp',
  'solve_all.cpp',
  'solver.cpp',
)
