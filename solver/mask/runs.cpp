#include "mask/runs.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/runs.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kWordBits = 64;

/// Whether each of a word's worth of pixels differs from the one before it.
HWY_INLINE std::uint64_t edges_at(const uchar* pixels) {
  static_assert(std::endian::native == std::endian::little);
  const hn::CappedTag<uchar, kWordBits> tag;
  std::uint64_t edges = 0;
  for (int x = 0; x < kWordBits; x += static_cast<int>(hn::Lanes(tag))) {
    const auto clear = hn::Eq(hn::LoadU(tag, pixels + x), hn::Zero(tag));
    const auto was_clear = hn::Eq(hn::LoadU(tag, pixels + x - 1), hn::Zero(tag));
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Xor(clear, was_clear), reinterpret_cast<std::uint8_t*>(&bits));
    edges |= bits << x;
  }
  return edges;
}

void find_runs(const cv::Mat1b& mask, Runs& runs) {
  const int cols = mask.cols;
  std::vector<uchar> line(1 + cols + kWordBits);  // with a clear pixel before it and after it
  std::vector<int> columns(cols + 1);
  for (int y = 0; y < mask.rows; ++y) {
    std::copy_n(mask[y], cols, line.data() + 1);
    int* last = columns.data();
    for (int x = 0; x <= cols; x += kWordBits) {
      for (std::uint64_t edges = edges_at(line.data() + 1 + x); edges != 0; edges &= edges - 1) {
        *last++ = x + std::countr_zero(edges);
      }
    }
    for (const int* edge = columns.data(); edge != last; edge += 2) {
      runs.all.push_back({y, edge[0], edge[1]});
    }
    runs.row_starts.push_back(static_cast<int>(runs.all.size()));
  }
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(find_runs);

Runs::Runs(const cv::Mat1b& mask) : mask_size(mask.size()), row_starts{0} {
  HWY_DYNAMIC_DISPATCH(find_runs)(mask, *this);
}

void paint(std::span<const Run> runs, cv::Mat1b& canvas, uchar value) {
  for (const Run& run : runs) {
    std::fill(canvas[run.y] + run.begin, canvas[run.y] + run.end, value);
  }
}

}  // namespace mazesolve
#endif
