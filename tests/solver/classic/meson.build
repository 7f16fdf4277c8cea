leptonica = dependency('lept', required: get_option('tests'), include_type: 'system')
if leptonica.found()
  test('oracles', executable('test-oracles', 'oracles_test.cpp', dependencies: [solver_test_deps, leptonica]),
    suite: 'solver',
    timeout: 600)
endif
solver_tests += {'classic': files('classic_test.cpp')}
