// What an anchor measures with: filters made from its patch of the sheet, which give the patch's
// shift in a frame whatever the light.
#pragma once

#include <cstddef>
#include <cstdint>
#include <opencv2/core/matx.hpp>
#include <optional>

#include "track/sums.hpp"

namespace mazesolve {

inline constexpr int kCutMargin = 2;  ///< samples that smoothing and slopes need around a patch
inline constexpr int kCutSide = kPatchSamples + 2 * kCutMargin;

/// `luma` is the top left of `kCutSide` x `kCutSide` samples.
Filters filters_for(const std::uint8_t* luma, std::ptrdiff_t stride);

struct Shift {
  cv::Vec2f samples;
  cv::Matx22f certainty;  ///< about 1 in each direction for a clean corner
};

/// Nothing if the patch is further off than its slopes can tell. `correlation` is with its look.
std::optional<Shift> shift_from(const FilterSums& sums, float correlation);

}  // namespace mazesolve
