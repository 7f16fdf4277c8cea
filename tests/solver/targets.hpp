// Runs a check once for each instruction set that the solver was built for and this CPU offers.
#pragma once

#include "image/simd.hpp"
// The settings above come first.
#include <hwy/targets.h>

namespace mazesolve::test {

template <class Check>
void on_every_target(Check check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    check(hwy::TargetName(target));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace mazesolve::test
