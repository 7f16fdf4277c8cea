# Each folder tests the stage of the same name, and adds `name: [sources]` to `solver_tests`.
solver_tests = {}
solver_test_deps = [solver_core_dep, footage_dep, training_dep, dependency('check')]
stages = ['image', 'mask', 'model', 'network', 'find', 'track', 'map', 'search', 'classic', 'draw']
foreach stage : stages + ['play', 'session', 'simulate']
  subdir(stage)
endforeach

foreach name, sources : solver_tests
  test(name, executable('test-' + name, sources, dependencies: solver_test_deps),
    suite: name == 'find-score' ? ['solver', 'score'] : 'solver',
    timeout: 600)
endforeach
