if command.found()
  executable('mazesolve-stages', 'main.cpp', dependencies: picture_dep)
endif
