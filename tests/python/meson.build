if not import('python').find_installation(modules: ['numpy', 'pytest', 'pip', 'mesonpy'],
    required: get_option('tests')).found()
  subdir_done()
endif

python_test_env = {'PYTHONPATH': python_build_dir, 'PYTHONDONTWRITEBYTECODE': '1'}
test('python', python,
  args: ['-m', 'pytest', '-p', 'no:cacheprovider', '-W', 'error', meson.current_source_dir()],
  env: python_test_env,
  depends: python_module,
  suite: 'python',
  timeout: 600)
test('pip', find_program('pip-install'),
  args: [python.full_path(), meson.current_build_dir() / 'pip'],
  depends: python_module,  # or else Meson first builds everything
  suite: 'python',
  timeout: 1800,
  priority: 1)

bench_library = shared_module('bench-library', 'bench_library.cpp',
  dependencies: [simulate_dep, solver_core_dep])
benchmark('python', python,
  args: [files('bench.py'), bench_library],
  env: python_test_env,
  depends: python_module,
  timeout: 600,
  verbose: true)
