test('simulate',
  executable('test-simulate', 'simulate_test.cpp',
    dependencies: [solver_core_dep, simulate_dep, dependency('check')]),
  suite: 'solver',
  timeout: 600)
