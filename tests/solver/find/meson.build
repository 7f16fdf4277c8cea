solver_tests += {
  'find-parts': files('parts_test.cpp'),
  'find-reading': files('reading_test.cpp'),
}
