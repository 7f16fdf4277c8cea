solver_tests += {
  'find': files('reading_test.cpp'),
  'find-cover': files('cover_test.cpp'),
  'find-ends': files('ends_test.cpp'),
  'find-refusal': files('refusal_test.cpp'),
  'find-score': files('score_test.cpp'),
}
