#include "network/labelling.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

/// A large picture goes through the network in tiles, which bounds memory. Each is given so many
/// pixels of its surroundings.
constexpr int kLargestTile = 800;
constexpr int kContext = 2 * kNetworkStride;

constexpr int kOne = 1 << kActivationBits;
constexpr int kMiddlePitchLevel = 112;  // for a result of 0, as in tools/train/train.py

uchar to_level(int level) {
  return static_cast<uchar>(std::clamp(level, 0, 255));
}

/// The logistic function in 255ths, as a table. Beyond it nothing changes.
class Logistic {
 public:
  Logistic() {
    for (int step = 0; step < 256; ++step) {
      table_.at(step) = cvRound(255 / (1 + std::exp((127.5 - step) / (kOne >> kShift))));
    }
  }
  uchar operator()(int logit) const { return table_[to_level(128 + (logit >> kShift))]; }

 private:
  static constexpr int kShift = 3;
  std::array<uchar, 256> table_{};
};

/// Keeps `area` of the picture, out of results whose first pixel is its `origin`.
void keep_coarse(const Tensor& results, cv::Point origin, cv::Rect area, Labels& labels) {
  const Logistic to_probability;
  for (int y = area.y / kLabelStep; y < area.br().y / kLabelStep; ++y) {
    for (int x = area.x / kLabelStep; x < area.br().x / kLabelStep; ++x) {
      const std::int16_t* logit = results.at(x - origin.x / kLabelStep, y - origin.y / kLabelStep);
      for (int label = 1; label < kLabelCount - 1; ++label) {
        labels.planes[label](y, x) = to_probability(*logit++);
      }
      labels[Label::kPitch](y, x) =
          to_level(kMiddlePitchLevel + *logit * static_cast<int>(kLevelsPerOctave) / kOne);
    }
  }
}

/// The first four results of each sample are its 2x2 pixels.
void keep_walls(const Tensor& results, cv::Point origin, cv::Rect area, cv::Mat1b& walls) {
  const Logistic to_probability;
  for (int y = area.y; y < area.br().y; ++y) {
    const std::int16_t* logit = results.at((area.x - origin.x) / 2, (y - origin.y) / 2) + y % 2 * 2;
    uchar* row = walls[y];
    for (int x = area.x; x < area.br().x; x += 2, logit += results.channels()) {
      row[x] = to_probability(logit[0]);
      row[x + 1] = to_probability(logit[1]);
    }
  }
}

Task<Labels> label(const Network& network, const SheetPicture& picture, TimeSlicer& slicer) {
  constexpr double kPassesToPrepare = 0.5;
  const cv::Size size = picture.luma.size();
  Labels labels;
  for (cv::Mat1b& plane : std::span(labels.planes).subspan(1)) plane.create(size / kLabelStep);
  const cv::Size count((size.width - 1) / kLargestTile + 1, (size.height - 1) / kLargestTile + 1);
  const cv::Size tile = network_size({size.width / count.width, size.height / count.height});
  for (int i = 0; i < count.area(); ++i) {
    const cv::Point corner(i % count.width * tile.width, i / count.width * tile.height);
    const cv::Rect area = cv::Rect(corner, tile) & cv::Rect({}, size);
    if (area.empty()) continue;
    const cv::Rect context = grown(area, kContext, size);
    co_await slicer.before(kPassesToPrepare * context.area());
    const cv::Rect halved(context.tl() / kChromaStep, context.size() / kChromaStep);
    const SheetPicture part{picture.luma(context), picture.chroma(halved), picture.seen(context)};
    const std::vector<Tensor> results = co_await network.run(features_of(part), slicer);
    keep_coarse(results.front(), context.tl(), area, labels);
    if (results.size() == 1) continue;
    labels[Label::kWall].create(size);
    keep_walls(results.back(), context.tl(), area, labels[Label::kWall]);
  }
  co_return labels;
}

}  // namespace

Task<Labels> label_scene(const SheetPicture& picture, TimeSlicer& slicer) {
  static const Network network(scene_weights());
  return label(network, picture, slicer);
}

Task<Labels> label_sheet(const SheetPicture& picture, TimeSlicer& slicer) {
  static const Network network(sheet_weights());
  return label(network, picture, slicer);
}

Task<float> read_sign(const SheetPicture& picture, TimeSlicer& slicer) {
  static const Network network(sign_weights());
  const Labels labels = co_await label(network, picture, slicer);
  const cv::Size size = labels[Label::kStart].size();
  const cv::Rect middle(cv::Point(size / 2) - cv::Point(1, 1), cv::Size(2, 2));
  co_return static_cast<float>(
      (cv::mean(labels[Label::kStart](middle))[0] - cv::mean(labels[Label::kGoal](middle))[0]) /
      255);
}

}  // namespace mazesolve
