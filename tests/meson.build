# The simulator, for tests that only take their frames from it. Under a sanitizer it would be most
# of their time, so they get a plain copy; its own test and mazetestsrc check the sanitized one.
footage_dep = simulate_dep
if get_option('b_sanitize') != 'none'
  footage_dep = declare_dependency(
    link_with: static_library('plain-simulate', simulate_sources,
      include_directories: solver_includes,
      dependencies: solver_deps,
      cpp_args: ['-fno-sanitize=all', '-O3']),
    # Sanitizers make GCC give this warning falsely.
    compile_args: cpp.get_supported_arguments('-Wno-maybe-uninitialized'))
endif

subdir('solver')
if python_module.length() > 0
  subdir('python')
endif
if get_option('plugin')
  subdir('element')
  subdir('examples')
  subdir('gl')
  subdir('library')
  subdir('bench')
endif

add_test_setup('emulated', timeout_multiplier: 30, env: {'CK_TIMEOUT_MULTIPLIER': '30'})
add_test_setup('sanitized',
  timeout_multiplier: 5,
  env: {
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  })
