solver_tests += {
  'track': files('tracker_test.cpp'),
  'track-fit': files('fit_test.cpp'),
  'track-sums': files('sums_test.cpp'),
}
