solver_tests += {'track': files('tracker.cpp'), 'track-sums': files('sums.cpp')}
