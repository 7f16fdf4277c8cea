// Settings that every Highway source shares. Include it before any of Highway's headers.
#pragma once

// Most of our rows are short, so vectors beyond 256 bits would gain little for their code size. A
// source that has a use for AVX-512 defines MAZESOLVE_WIDE_VECTORS.
#ifdef MAZESOLVE_WIDE_VECTORS
#define MAZESOLVE_TOO_WIDE (HWY_AVX3 - 1)
#else
#define MAZESOLVE_TOO_WIDE (HWY_AVX3 | (HWY_AVX3 - 1))
#endif
#define HWY_DISABLED_TARGETS \
  (MAZESOLVE_TOO_WIDE | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// The fallback for old CPUs must have whole vectors, since lanes are regrouped by size.
#define HWY_BROKEN_EMU128 0
