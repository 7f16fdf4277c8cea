# It holds its own copy of the solver, so that a wheel needs no libmazesolve.
python_module += python.extension_module('_native', python_sources,
  cpp_args: '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  link_args: cpp.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  dependencies: [solver_core_dep, python_deps],
  gnu_symbol_visibility: 'inlineshidden',
  install: true,
  subdir: 'mazesolve')

foreach name : ['__init__.py', '_native.pyi', 'py.typed']
  python.install_sources(name, subdir: 'mazesolve')
  python_module += import('fs').copyfile(name)  # to import it from the build folder
endforeach
