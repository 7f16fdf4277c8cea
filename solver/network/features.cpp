#include "network/features.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace mazesolve {
namespace {

constexpr int kBlock = 8;          // pixels that share one mean and contrast, before interpolation
constexpr int kWindow = 5;         // blocks over which those are taken
constexpr float kLeastSpread = 5;  // grey levels, so that the grain of bare paper stays small

std::int8_t to_feature(float value) {
  return static_cast<std::int8_t>(std::clamp(value, -127.F, 127.F));
}

/// Steep near grey, where a dark dot's colour lies, and level toward the pure colours.
constexpr std::array<std::int8_t, 256> kCompanded = [] {
  std::array<std::int8_t, 256> table{};
  for (int i = 0; i < 256; ++i) {
    const int chroma = i - 128;
    table.at(i) = static_cast<std::int8_t>(150 * chroma / (40 + (chroma < 0 ? -chroma : chroma)));
  }
  return table;
}();

/// For each block, the mean luma round it and the gain that evens out its contrast.
cv::Mat2f local_levels(const SheetPicture& picture) {
  const cv::Mat1b& luma = picture.luma;
  cv::Mat3f sums(luma.size() / kBlock, cv::Vec3f());
  for (int y = 0; y < luma.rows; ++y) {
    for (int block = 0; block < sums.cols; ++block) {
      const uchar* values = luma[y] + block * kBlock;
      const uchar* seen = picture.seen[y] + block * kBlock;
      cv::Vec3i sum;
      for (int x = 0; x < kBlock; ++x) {
        const int value = values[x] & seen[x];
        sum += cv::Vec3i(seen[x] & 1, value, value * value);
      }
      sums(y / kBlock, block) += cv::Vec3f(sum);
    }
  }
  cv::blur(sums, sums, {kWindow, kWindow});
  cv::Mat2f levels(sums.size());
  std::transform(sums.begin(), sums.end(), levels.begin(), [](const cv::Vec3f& sum) {
    const float count = std::max(sum[0], 1e-3F);
    const float mean = sum[1] / count;
    const float spread = std::sqrt(std::max(sum[2] / count - mean * mean, 0.F));
    return cv::Vec2f(mean, kFeatureUnit / (spread + kLeastSpread));
  });
  return levels;
}

/// The blocks on either side of a sample, and how far it lies toward the second.
struct Between {
  Between(int sample, int blocks) {
    const float at = std::max((2.F * static_cast<float>(sample) + 1) / kBlock - 0.5F, 0.F);
    first = static_cast<int>(at);
    second = std::min(first + 1, blocks - 1);
    share = at - static_cast<float>(first);
  }
  [[nodiscard]] cv::Vec2f mix(const cv::Vec2f& a, const cv::Vec2f& b) const {
    return a + (b - a) * share;
  }
  int first, second;
  float share;
};

}  // namespace

Features features_of(const SheetPicture& picture) {
  const cv::Mat2f levels = local_levels(picture);
  Features features(picture.luma.size() / 2);
  std::vector<Between> columns;
  columns.reserve(features.cols);
  for (int x = 0; x < features.cols; ++x) columns.emplace_back(x, levels.cols);
  std::vector<cv::Vec2f> row(levels.cols);
  for (int y = 0; y < features.rows; ++y) {
    const Between rows(y, levels.rows);
    for (int x = 0; x < levels.cols; ++x) {
      row[x] = rows.mix(levels(rows.first, x), levels(rows.second, x));
    }
    const uchar* upper = picture.luma[2 * y];
    const uchar* lower = picture.luma[2 * y + 1];
    const uchar* upper_seen = picture.seen[2 * y];
    const uchar* lower_seen = picture.seen[2 * y + 1];
    const cv::Vec2b* chroma = picture.chroma[y];
    auto* out = features[y];
    for (int x = 0; x < features.cols; ++x) {
      const int left = 2 * x;
      if ((upper_seen[left] | lower_seen[left + 1]) == 0) {
        out[x] = {};
        continue;
      }
      const cv::Vec2f level = columns[x].mix(row[columns[x].first], row[columns[x].second]);
      const auto even = [&](uchar luma) {
        return to_feature((static_cast<float>(luma) - level[0]) * level[1]);
      };
      const int sum = upper[left] + upper[left + 1] + lower[left] + lower[left + 1];
      out[x] = {even(upper[left]),
                even(upper[left + 1]),
                even(lower[left]),
                even(lower[left + 1]),
                static_cast<std::int8_t>(sum / 8 - 64),
                kCompanded[chroma[x][0]],
                kCompanded[chroma[x][1]],
                kFeatureUnit};
    }
  }
  return features;
}

}  // namespace mazesolve
