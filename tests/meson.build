subdir('solver')
subdir('element')
subdir('examples')
subdir('gl')
subdir('library')
subdir('bench')

add_test_setup('sanitized',
  timeout_multiplier: 5,
  env: {
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  })
