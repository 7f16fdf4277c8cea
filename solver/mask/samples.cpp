#include "mask/samples.hpp"

#include <algorithm>

#include "mask/statistics.hpp"

namespace mazesolve {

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

cv::Mat1b sampled(const cv::Mat1b& picture, int step) {
  cv::Mat1b samples(coarsened({{}, picture.size()}, step).size());
  for (int y = 0; y < samples.rows; ++y) {
    const uchar* __restrict from = picture[y * step];
    uchar* __restrict to = samples[y];
    for (int x = 0, width = samples.cols; x < width; ++x) to[x] = from[x * step];
  }
  return samples;
}

int percentile(const cv::Mat1b& picture, const cv::Mat1b& mask, double share) {
  Histogram levels;
  for (int y = 0; y < picture.rows; ++y) {
    const uchar* values = picture[y];
    const uchar* counted = mask[y];
    for (int x = 0; x < picture.cols; ++x) levels.add(values[x], counted[x] != 0 ? 1 : 0);
  }
  return cvRound(levels.quantile(static_cast<float>(share)));
}

cv::Vec2i usual_chroma(const cv::Mat2b& chroma) {
  ColourCount colours;
  for (int y = 0; y < chroma.rows; y += 2) {
    for (int x = 0; x < chroma.cols; x += 2) colours.add(chroma(y, x));
  }
  return colours.median();
}

}  // namespace mazesolve
