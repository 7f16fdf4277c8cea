#include "mask/morphology.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "image/geometry.hpp"
#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/morphology.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<uchar> kBytes;
constexpr hn::ScalableTag<std::int16_t> kWords;
constexpr int kByteLanes = HWY_LANES(uchar);
constexpr int kWordLanes = HWY_LANES(std::int16_t);
/// Scratch rows are longer by this many lanes, so that whole vectors can be read and written.
constexpr int kSlack = kByteLanes;

/// For each pixel, the rows to the nearest non-zero one of its column, up to `far`. Rows have
/// `kSlack`.
cv::Mat1b rows_to_nearest(const cv::Mat1b& mask, uchar far) {
  const int cols = mask.cols;
  const auto one = hn::Set(kBytes, 1);
  const auto most = hn::Set(kBytes, far);
  std::vector<uchar> line(cols + kSlack);
  const std::vector<uchar> beyond(cols + kSlack, far);
  cv::Mat1b rows(mask.rows, cols + kSlack);
  for (int y = 0; y < mask.rows; ++y) {
    std::copy_n(mask[y], cols, line.data());
    const uchar* const set = line.data();
    const uchar* const above = y > 0 ? rows[y - 1] : beyond.data();
    uchar* const here = rows[y];
    for (int x = 0; x < cols; x += kByteLanes) {
      const auto next = hn::Min(hn::Add(hn::LoadU(kBytes, above + x), one), most);
      const auto clear = hn::Eq(hn::LoadU(kBytes, set + x), hn::Zero(kBytes));
      hn::StoreU(hn::IfThenElseZero(clear, next), kBytes, here + x);
    }
  }
  for (int y = mask.rows - 2; y >= 0; --y) {
    const uchar* const below = rows[y + 1];
    uchar* const here = rows[y];
    for (int x = 0; x < cols; x += kByteLanes) {
      const auto next = hn::Add(hn::LoadU(kBytes, below + x), one);
      hn::StoreU(hn::Min(hn::LoadU(kBytes, here + x), next), kBytes, here + x);
    }
  }
  return rows;
}

/// The least squared distance in the plane, from `squares` of the distances along the columns.
HWY_INLINE auto least_along_row(const std::int16_t* squares, int reach) {
  constexpr int kStepsAtOnce = 4;  // between checks of whether any more can matter
  auto least = hn::LoadU(kWords, squares);
  auto across = hn::Set(kWords, 1);
  auto to_next_square = hn::Set(kWords, 3);
  for (int step = 1; step < reach && !hn::AllFalse(kWords, hn::Lt(across, least));) {
    for (const int end = step + kStepsAtOnce; step < end; ++step) {
      const auto nearer =
          hn::Min(hn::LoadU(kWords, squares - step), hn::LoadU(kWords, squares + step));
      least = hn::Min(least, hn::SaturatedAdd(nearer, across));
      across = hn::Add(across, to_next_square);
      to_next_square = hn::Add(to_next_square, hn::Set(kWords, 2));
    }
  }
  return least;
}

cv::Mat1s distance_steps(const cv::Mat1b& mask, int reach) {
  const hn::ScalableTag<std::int32_t> ints;
  const hn::ScalableTag<float> floats;
  const hn::Rebind<std::int16_t, decltype(ints)> words_for_ints;
  const hn::Rebind<uchar, decltype(kWords)> bytes_for_words;
  const int cols = mask.cols;
  const cv::Mat1b rows = rows_to_nearest(mask, static_cast<uchar>(reach));
  std::vector<std::int16_t> padded(cols + 2 * (reach + kSlack),
                                   static_cast<std::int16_t>(reach * reach));
  std::vector<std::int16_t> scratch(cols + kSlack);
  std::int16_t* const squares = padded.data() + reach + kSlack;
  std::int16_t* const line = scratch.data();
  cv::Mat1s steps(mask.size());
  for (int y = 0; y < mask.rows; ++y) {
    const uchar* const along = rows[y];
    for (int x = 0; x < cols; x += kWordLanes) {
      const auto distance = hn::PromoteTo(kWords, hn::LoadU(bytes_for_words, along + x));
      hn::StoreU(hn::Mul(distance, distance), kWords, squares + x);
    }
    for (int x = 0; x < cols; x += kWordLanes) {
      hn::StoreU(least_along_row(squares + x, reach), kWords, line + x);
    }
    for (int x = 0; x < cols; x += kWordLanes / 2) {
      const auto square =
          hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(words_for_ints, line + x)));
      const auto distance = hn::Mul(hn::Sqrt(square), hn::Set(floats, Distances::kStepsPerPixel));
      hn::StoreU(hn::DemoteTo(words_for_ints, hn::NearestInt(distance)), words_for_ints, line + x);
    }
    std::copy_n(line, cols, steps[y]);
  }
  return steps;
}

template <bool kGreatest>
HWY_INLINE auto extreme(const uchar* first, const uchar* second) {
  if constexpr (kGreatest) return hn::Max(hn::LoadU(kBytes, first), hn::LoadU(kBytes, second));
  return hn::Min(hn::LoadU(kBytes, first), hn::LoadU(kBytes, second));
}

template <bool kGreatest>
HWY_INLINE void combine(const uchar* first, const uchar* second, uchar* into, int count) {
  for (int x = 0; x < count; x += kByteLanes) {
    hn::StoreU(extreme<kGreatest>(first + x, second + x), kBytes, into + x);
  }
}

cv::Mat1b outside_discs(std::span<const Run> runs, int radius, cv::Rect area) {
  // A disc that is so many columns away covers this many pixels of a column, from its middle row
  // on.
  std::vector<uchar> falling(radius + kSlack);
  for (int away = 1; away <= radius; ++away) {
    falling[away - 1] = static_cast<uchar>(1 + std::sqrt(radius * radius - away * away));
  }
  const std::vector<uchar> rising(falling.rbegin(), falling.rend());
  const int width = (radius + kByteLanes - 1) / kByteLanes * kByteLanes;  // of those that are used
  const int border = radius + kSlack;
  cv::Mat1b cover(area.height, area.width + 2 * border, uchar{0});
  for (const Run& run : runs) {
    uchar* const begin = cover[run.y - area.y] + border + (run.begin - area.x);
    uchar* const end = begin + (run.end - run.begin);
    combine<true>(begin - width, rising.data() + rising.size() - width, begin - width, width);
    combine<true>(end, falling.data(), end, width);
    std::fill(begin, end, radius + 1);
  }

  // Each column's cover is carried down and then up, getting shorter on the way.
  const auto carry = [&](int from, int to) HWY_ATTR {
    const uchar* const last = cover[from] + border;
    uchar* const here = cover[to] + border;
    for (int x = 0, cols = area.width; x < cols; x += kByteLanes) {
      const auto carried = hn::SaturatedSub(hn::LoadU(kBytes, last + x), hn::Set(kBytes, 1));
      hn::StoreU(hn::Max(hn::LoadU(kBytes, here + x), carried), kBytes, here + x);
    }
  };
  for (int y = 1; y < area.height; ++y) carry(y - 1, y);
  for (int y = area.height - 1; y > 0; --y) carry(y, y - 1);
  return cover.colRange(border, border + area.width) == 0;
}

/// Along a row, the span that each value covers is doubled until it is the window. Down the columns
/// it is van Herk's method: a window is the end of one block of rows and the start of the next.
template <bool kGreatest>
cv::Mat1b local_extreme(const cv::Mat1b& picture, int radius) {
  constexpr uchar kNeutral = kGreatest ? 0 : 255;
  const int window = 2 * radius + 1;
  const int cols = picture.cols;
  cv::Mat1b scratch(window + 3, cols + window + kSlack, kNeutral);
  uchar* const padded = scratch[window];
  uchar* const so_far = scratch[window + 1];
  uchar* const line = scratch[window + 2];
  cv::Mat1b result(picture.size());
  for (int y = 0; y < picture.rows + radius; ++y) {
    const int place = (y + radius) % window;
    uchar* const row = scratch[place];
    if (y < picture.rows) {
      std::copy_n(picture[y], cols, (radius > 0 ? padded : row) + radius);
      for (int span = 1; span < window; span *= 2) {
        const uchar* const from = span == 1 ? padded : row;
        const int step = std::min(span, window - span);
        combine<kGreatest>(from, from + step, row, cols + window - span - step);
      }
    } else {
      std::fill_n(row, cols, kNeutral);
    }
    combine<kGreatest>(row, place == 0 ? row : so_far, so_far, cols);
    const bool block_is_full = place == window - 1;
    if (y >= radius) {
      if (!block_is_full) combine<kGreatest>(so_far, scratch[place + 1], line, cols);
      std::copy_n(block_is_full ? so_far : line, cols, result[y - radius]);
    }
    for (int above = place - 1; block_is_full && above > 0; --above) {
      combine<kGreatest>(scratch[above], scratch[above + 1], scratch[above], cols);
    }
  }
  return result;
}

cv::Mat1b greatest_nearby(const cv::Mat1b& picture, int radius) {
  return local_extreme<true>(picture, radius);
}

cv::Mat1b least_nearby(const cv::Mat1b& picture, int radius) {
  return local_extreme<false>(picture, radius);
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {
namespace {

bool occurs_near(const cv::Mat1b& mask, uchar value, cv::Point point, float distance) {
  const cv::Rect near = around(point, cvCeil(distance), mask.size());
  for (int y = near.y; y < near.br().y; ++y) {
    if (std::memchr(&mask(y, near.x), value, near.width) != nullptr) return true;
  }
  return false;
}

}  // namespace

HWY_EXPORT(distance_steps);
HWY_EXPORT(outside_discs);
HWY_EXPORT(greatest_nearby);
HWY_EXPORT(least_nearby);

cv::Mat1b Distances::beyond(float distance, cv::Rect area) const {
  return steps(area) > distance * kStepsPerPixel;
}

Distances distances_to(const cv::Mat1b& mask, int reach) {
  return {HWY_DYNAMIC_DISPATCH(distance_steps)(mask, std::clamp(reach, 1, kMaxReach))};
}

cv::Mat1b further_than(std::span<const Run> runs, int radius, cv::Rect area) {
  return HWY_DYNAMIC_DISPATCH(outside_discs)(runs, radius, area);
}

cv::Mat1b local_max(const cv::Mat1b& picture, int radius) {
  return HWY_DYNAMIC_DISPATCH(greatest_nearby)(picture, radius);
}

cv::Mat1b local_min(const cv::Mat1b& picture, int radius) {
  return HWY_DYNAMIC_DISPATCH(least_nearby)(picture, radius);
}

cv::Mat1b either(const cv::Mat1b& first, const cv::Mat1b& second) {
  return first.empty() ? second : second.empty() ? first : cv::Mat1b(first | second);
}

bool any_near(const cv::Mat1b& mask, cv::Point point, float distance) {
  return occurs_near(mask, 255, point, distance);
}

bool all_near(const cv::Mat1b& mask, cv::Point point, float distance) {
  return !occurs_near(mask, 0, point, distance);
}

void spread(const cv::Mat1b& mask, cv::Point origin,
            const std::function<bool(std::span<const cv::Point>)>& visit,
            std::span<const Link> links) {
  const cv::Rect whole({}, mask.size());
  cv::Mat1b unvisited = mask.clone();
  unvisited(origin) = 0;
  std::vector<cv::Point> next;
  for (std::vector<cv::Point> wave = {origin}; !wave.empty() && visit(wave); wave.swap(next)) {
    next.clear();
    for (const cv::Point from : wave) {
      for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        if (whole.contains(from + step) && std::exchange(unvisited(from + step), 0) != 0)
          next.push_back(from + step);
      }
    }
    for (const auto [first, second] : links) {
      if (mask(first) == 0 || mask(second) == 0 ||
          (unvisited(first) == 0) == (unvisited(second) == 0))
        continue;
      next.push_back(unvisited(first) == 0 ? second : first);
      unvisited(next.back()) = 0;
    }
  }
}

}  // namespace mazesolve
#endif
