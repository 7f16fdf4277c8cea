#include "find/morphology.hpp"

#include <algorithm>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "find/statistics.hpp"
#include "image/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "find/morphology.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazesolve::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Scratch rows are longer by this many lanes, so that whole vectors can be read and written.
constexpr int kSlack = HWY_MAX_BYTES;

/// Turns each row of distances along the columns into squared distances in the plane.
void spread_along_rows(cv::Mat1s& distance, int reach) {
  const hn::ScalableTag<std::int16_t> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  std::vector<std::int16_t> squares(distance.cols + 2 * reach + kSlack,
                                    static_cast<std::int16_t>(reach * reach));
  std::vector<std::int16_t> least(distance.cols + kSlack);
  std::int16_t* const middle = squares.data() + reach;
  for (int y = 0; y < distance.rows; ++y) {
    std::transform(distance[y], distance[y] + distance.cols, middle,
                   [](std::int16_t along) { return static_cast<std::int16_t>(along * along); });
    for (int x = 0; x < distance.cols; x += lanes) {
      auto best = hn::LoadU(tag, middle + x);
      for (int step = 1; step < reach; ++step) {
        const auto across = hn::Set(tag, static_cast<std::int16_t>(step * step));
        if (step % 4 == 0 && hn::AllFalse(tag, hn::Lt(across, best))) break;
        const auto nearer =
            hn::Min(hn::LoadU(tag, middle + x - step), hn::LoadU(tag, middle + x + step));
        best = hn::Min(best, hn::Add(nearer, across));
      }
      hn::StoreU(best, tag, least.data() + x);
    }
    std::copy_n(least.data(), distance.cols, distance[y]);
  }
}

/// Gives each of `count` values the greatest of those `stride` apart in the `window` that starts
/// at it, by doubling the span that each covers.
void widen(uchar* values, std::ptrdiff_t count, std::ptrdiff_t stride, int window) {
  const hn::ScalableTag<uchar> tag;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(tag));
  for (int span = 1; span < window;) {
    const int step = std::min(span, window - span);
    for (std::ptrdiff_t i = 0; i + step * stride < count; i += lanes) {
      hn::StoreU(hn::Max(hn::LoadU(tag, values + i), hn::LoadU(tag, values + i + step * stride)),
                 tag, values + i);
    }
    span += step;
  }
}

/// The local maximum of `picture` xor `flip`, flipped back: with 255 that is the local minimum.
cv::Mat1b local_extreme(const cv::Mat1b& picture, int radius, uchar flip) {
  const int window = 2 * radius + 1;
  const int cols = picture.cols;
  const auto flipped = [flip](uchar value) { return static_cast<uchar>(value ^ flip); };
  cv::Mat1b padded(picture.rows + 2 * radius + 1, cols + 2 * radius + kSlack, uchar{0});
  for (int y = 0; y < picture.rows; ++y) {
    std::transform(picture[y], picture[y] + cols, padded[y + radius] + radius, flipped);
    widen(padded[y + radius], cols + 2 * radius, 1, window);
  }
  widen(padded.data, padded[padded.rows - 1] - padded.data, padded.cols, window);
  cv::Mat1b result(picture.size());
  for (int y = 0; y < picture.rows; ++y) {
    std::transform(padded[y], padded[y] + cols, result[y], flipped);
  }
  return result;
}

}  // namespace mazesolve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazesolve {

HWY_EXPORT(spread_along_rows);
HWY_EXPORT(local_extreme);

cv::Mat1s squared_distance(const cv::Mat1b& mask, int reach) {
  const auto far = static_cast<std::int16_t>(std::clamp(reach, 1, kMaxReach));
  const int cols = mask.cols;
  const std::vector<std::int16_t> beyond(cols, far);
  cv::Mat1s distance(mask.size());
  for (int y = 0; y < mask.rows; ++y) {
    const std::int16_t* above = y > 0 ? distance[y - 1] : beyond.data();
    std::transform(above, above + cols, mask[y], distance[y], [far](std::int16_t last, uchar set) {
      return std::min(static_cast<std::int16_t>(last + 1), set != 0 ? std::int16_t{0} : far);
    });
  }
  for (int y = mask.rows - 2; y >= 0; --y) {
    std::transform(distance[y], distance[y] + cols, distance[y + 1], distance[y],
                   [](std::int16_t here, std::int16_t below) {
                     return std::min(here, static_cast<std::int16_t>(below + 1));
                   });
  }
  HWY_DYNAMIC_DISPATCH(spread_along_rows)(distance, far);
  return distance;
}

cv::Mat1b local_max(const cv::Mat1b& picture, int radius) {
  return HWY_DYNAMIC_DISPATCH(local_extreme)(picture, radius, 0);
}

cv::Mat1b local_min(const cv::Mat1b& picture, int radius) {
  return HWY_DYNAMIC_DISPATCH(local_extreme)(picture, radius, 255);
}

cv::Rect grown(cv::Rect area, int by, cv::Size limit) {
  return (area - cv::Point(by, by) + cv::Size(2 * by, 2 * by)) & cv::Rect({}, limit);
}

float share_near(const cv::Mat1b& mask, cv::Point point, float distance) {
  const cv::Mat1b near = mask(grown({point, cv::Size(1, 1)}, cvCeil(distance), mask.size()));
  return share(cv::countNonZero(near), static_cast<double>(near.total()));
}

void spread(const cv::Mat1b& mask, cv::Point origin,
            const std::function<bool(std::span<const cv::Point>)>& visit) {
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
  }
}

bool clear_of_edge(cv::Rect area, cv::Size limit) {
  return area.x > 0 && area.y > 0 && area.br().x < limit.width && area.br().y < limit.height;
}

}  // namespace mazesolve
#endif
