// Settings that every Highway source shares. Include it before any of Highway's headers.
#pragma once

// Our rows are short, so vectors beyond 256 bits would gain little for their code size.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX3 | (HWY_AVX3 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// The fallback for old CPUs must have whole vectors, since lanes are regrouped by size.
#define HWY_BROKEN_EMU128 0
