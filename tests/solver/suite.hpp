// Runs a file's Check tests. Include it last: Check's `fail` macro breaks the standard streams.
#pragma once

#include <check.h>

#include <cstdlib>
#include <initializer_list>

#undef fail

namespace mazesolve::test {

/// A test that runs `repeats` times, with Check's `_i` counting from 0.
struct Case {
  const TTest* test;
  int repeats = 1;
};

/// The exit status for `main`.
inline int run_suite(const char* name, std::initializer_list<Case> cases) {
  constexpr double kTimeoutSeconds = 300;  // only a hang takes this long, even under a sanitizer
  Suite* suite = suite_create(name);
  for (const Case& entry : cases) {
    TCase* group = tcase_create(entry.test->name);
    tcase_set_timeout(group, kTimeoutSeconds);
    tcase_add_loop_test(group, entry.test, 0, entry.repeats);
    suite_add_tcase(suite, group);
  }
  SRunner* runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  const int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace mazesolve::test
