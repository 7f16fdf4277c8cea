#include "search/clearance.hpp"

#include <cstdint>

#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/clearance.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void interpolate_steps(const short* steps, int stride, cv::Point2f limit, const float* xs,
                       const float* ys, std::span<float> out) {
  constexpr hn::CappedTag<float, Clearance::kBatch> kFloats;
  constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
  using Floats = hn::Vec<decltype(kFloats)>;
  const auto blend = [](Floats from, Floats to, Floats share)
                         HWY_ATTR { return hn::MulAdd(hn::Sub(to, from), share, from); };
  for (std::size_t i = 0; i < out.size(); i += hn::Lanes(kFloats)) {
    const Floats x =
        hn::Clamp(hn::LoadU(kFloats, xs + i), hn::Zero(kFloats), hn::Set(kFloats, limit.x));
    const Floats y =
        hn::Clamp(hn::LoadU(kFloats, ys + i), hn::Zero(kFloats), hn::Set(kFloats, limit.y));
    const auto column = hn::ConvertTo(kInts, x);
    const auto row = hn::ConvertTo(kInts, y);
    const auto bytes = hn::ShiftLeft<1>(hn::Add(hn::Mul(row, hn::Set(kInts, stride)), column));
    const auto along = [&](const short* first) HWY_ATTR {  // one load fetches two neighbours
      const auto pair =
          hn::GatherOffset(kInts, reinterpret_cast<const std::int32_t*>(first), bytes);
      return blend(hn::ConvertTo(kFloats, hn::And(pair, hn::Set(kInts, UINT16_MAX))),
                   hn::ConvertTo(kFloats, hn::ShiftRight<16>(pair)),
                   hn::Sub(x, hn::ConvertTo(kFloats, column)));
    };
    const Floats value =
        blend(along(steps), along(steps + stride), hn::Sub(y, hn::ConvertTo(kFloats, row)));
    hn::StoreU(hn::Mul(value, hn::Set(kFloats, 1.F / Distances::kStepsPerPixel)), kFloats, &out[i]);
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(interpolate_steps);

void Clearance::at(std::span<const float> x, std::span<const float> y, std::span<float> out) const {
  HWY_DYNAMIC_DISPATCH(interpolate_steps)
  (values_, static_cast<int>(stride_), limit_, x.data(), y.data(), out);
}

}  // namespace mazesolve
#endif
