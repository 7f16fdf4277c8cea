subdir('solver')
subdir('element')
subdir('examples')
subdir('gl')
subdir('library')
subdir('bench')

# GStreamer's plugin scanner is not built with the sanitizer, so it could not load our plugins.
add_test_setup('sanitized',
  timeout_multiplier: 5,
  env: {
    'GST_REGISTRY_FORK': 'no',
    'G_SLICE': 'always-malloc',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
    'TSAN_OPTIONS': 'halt_on_error=1',
  })
