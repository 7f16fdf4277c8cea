solver_tests += {'track': files('tracker_test.cpp'), 'track-sums': files('sums_test.cpp')}
