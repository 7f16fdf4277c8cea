if command.found()
  executable('mazesolve-stages', 'main.cpp', '../command/picture.cpp',
    dependencies: [support_dep, solver_core_dep, command_deps])
endif
