python_module = []  # the files of the package, if it is built
python = import('python').find_installation(required: get_option('python'), pure: false)
if not python.found()
  subdir_done()
endif
python_deps = [
  python.dependency(required: get_option('python'), include_type: 'system'),
  dependency('pybind11', version: '>= 2.10', required: get_option('python'),
    include_type: 'system'),
]
foreach needed : python_deps
  if not needed.found()
    summary('Python', 'not built: it lacks a library named above')
    subdir_done()
  endif
endforeach

python_sources = files('arrays.cpp', 'calibration.cpp', 'module.cpp', 'options.cpp', 'result.cpp',
  'solver.cpp')
python_build_dir = meson.current_build_dir()
subdir('mazesolve')

meson.add_devenv({'PYTHONPATH': python_build_dir}, method: 'prepend')
