bench = executable('bench',
  'element.cpp', 'footage.cpp', 'measure.cpp', 'routes.cpp', 'stages.cpp', 'textbook.cpp',
  dependencies: [
    glue_dep,
    simulate_dep,
    dependency('benchmark', include_type: 'system'),
    dependency('gstreamer-check-1.0', include_type: 'system'),
    dependency('lept', include_type: 'system'),
    dependency('threads'),
  ])
benchmark('bench', bench, env: plugin_test_env, depends: plugins, verbose: true, timeout: 900)
