#include "map/masks.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace mazesolve {
namespace {

using Histogram = std::array<int, 256>;

int percentile(const Histogram& counts, double share) {
  const double wanted = share * std::accumulate(counts.begin(), counts.end(), 0);
  int value = 0;
  for (int below = counts[0]; below < wanted;) below += counts[++value];
  return value;
}

}  // namespace

cv::Mat1b enlarged(const cv::Mat1b& samples, int step, cv::Rect area) {
  cv::Mat1b pixels(area.size());
  for (int y = 0; y < area.height; ++y) {
    const uchar* from = samples[(area.y + y) / step];
    uchar* to = pixels[y];
    if (y > 0 && (area.y + y) % step != 0) {
      std::copy_n(pixels[y - 1], area.width, to);
    } else {
      for (int x = 0; x < area.width; ++x) to[x] = from[(area.x + x) / step];
    }
  }
  return pixels;
}

int percentile(const cv::Mat1b& picture, const cv::Mat1b& mask, double share) {
  Histogram counts{};
  for (int y = 0; y < picture.rows; ++y) {
    const uchar* values = picture[y];
    const uchar* counted = mask[y];
    for (int x = 0; x < picture.cols; ++x) counts[values[x]] += counted[x] != 0 ? 1 : 0;
  }
  return percentile(counts, share);
}

cv::Vec2i usual_chroma(const cv::Mat2b& chroma) {
  Histogram blue{};
  Histogram red{};
  for (int y = 0; y < chroma.rows; y += 2) {
    for (int x = 0; x < chroma.cols; x += 2) {
      ++blue[chroma(y, x)[0]];
      ++red[chroma(y, x)[1]];
    }
  }
  return {percentile(blue, 0.5), percentile(red, 0.5)};
}

}  // namespace mazesolve
