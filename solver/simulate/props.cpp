#include "simulate/props.hpp"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "simulate/random.hpp"

namespace mazesolve::sim {
namespace {

/// Part of a hand, in palm widths from the palm's middle; x runs toward the elbow.
struct Limb {
  float x0, y0, x1, y1, width;
};

constexpr std::array<Limb, 5> kFingers{{{0.1F, 0.3F, -0.42F, 0.8F, 0.27F},
                                        {-0.2F, 0.33F, -1.16F, 0.43F, 0.23F},
                                        {-0.2F, 0.11F, -1.28F, 0.14F, 0.24F},
                                        {-0.2F, -0.12F, -1.2F, -0.15F, 0.23F},
                                        {-0.2F, -0.34F, -0.96F, -0.44F, 0.2F}}};
constexpr Limb kPalm{-0.1F, 0, 0.15F, 0, 1};
constexpr float kArmWidth = 0.72F;

/// The brightness across the grain, about 1, in steps of a quarter of a pixel.
cv::Mat1f growth_rings(int steps) {
  cv::RNG random = seeded(0);
  cv::Mat1f rings(1, steps, 1.F);
  // Fine, middling and broad streaks: their widths in steps, and their depths of shade.
  for (const auto& [width, depth] : {std::pair{3.0, 0.05}, {10.0, 0.11}, {60.0, 0.22}}) {
    cv::Mat1f layer(1, steps);
    random.fill(layer, cv::RNG::NORMAL, 0, 2 * depth);
    cv::GaussianBlur(cv::repeat(layer, 1, 3), layer, {2 * cvRound(3 * width) + 1, 1}, width);
    rings += layer.colRange(steps, 2 * steps);
  }
  return rings;
}

}  // namespace

cv::Mat4b wood(const cv::Vec3b& color) {
  constexpr int kSteps = 4 * kWoodSide;
  std::vector<cv::Vec4b> shades;
  for (const float brightness : growth_rings(kSteps)) {
    const cv::Vec3b shade = color * brightness;
    shades.emplace_back(shade[0], shade[1], shade[2], 255);
  }
  std::array<double, kWoodSide> wave{};
  for (int i = 0; i < kWoodSide; ++i) wave[i] = std::sin(kTurn * i / kWoodSide);
  cv::Mat4b tile(kWoodSide, kWoodSide);
  for (int y = 0; y < kWoodSide; ++y) {
    for (int x = 0; x < kWoodSide; ++x) {
      // In steps of `shades`: a broad wave and a finer one, each repeating with the tile.
      const double sway =
          44 * wave[(x + 2 * y) % kWoodSide] + 12 * wave[(3 * x + 5 * (kWoodSide - y)) % kWoodSide];
      tile(y, x) = shades[(kSteps + 4 * y + cvRound(sway)) % kSteps];
    }
  }
  return tile;
}

void paint_hand(const Hand& hand, const Sheet& sheet, const Projection& projection,
                cv::Mat4b& frame) {
  const auto width = static_cast<float>(hand.size * sheet.bounds().width);
  const cv::Point2f palm = projection.to_frame(hand.palm);
  const cv::Point2f wrist = hand.palm + cv::Point2f(heading(radians(hand.direction))) * width;
  const float unit = width * projection.scale_at(hand.palm);
  if (!(unit > 1)) return;
  cv::Point2f along = projection.to_frame(wrist) - palm;
  along *= unit / distance(along, {});
  paint_hand(palm, along, hand.skin, frame);
}

void paint_hand(cv::Point2f palm, cv::Point2f along, const cv::Vec3b& skin, cv::Mat4b& frame) {
  const float unit = length(along);
  const cv::Point2f across(-along.y, along.x);
  const auto draw = [&](const Limb& limb, float girth, const cv::Vec3b& color, float opacity,
                        float softness, cv::Point2f offset = {}) {
    paint({.from = palm + along * limb.x0 + across * limb.y0 + offset,
           .to = palm + along * limb.x1 + across * limb.y1 + offset,
           .width = limb.width * girth * unit,
           .color = color,
           .opacity = opacity},
          1, frame, 1 + softness * limb.width * unit);
  };

  const float beyond_frame = (distance(palm, {}) + static_cast<float>(frame.cols + frame.rows));
  std::vector<Limb> limbs(kFingers.begin(), kFingers.end());
  limbs.insert(limbs.end(), {kPalm, {0.3F, 0, beyond_frame / unit, 0, kArmWidth}});
  // A shadow below, the darker rim, and the lit back.
  for (const Limb& limb : limbs) draw(limb, 1, {}, 0.2F, 0.4F, cv::Point2f(0.06F, 0.1F) * unit);
  for (const Limb& limb : limbs) draw(limb, 1, skin * 0.78, 1, 0);
  for (const Limb& limb : limbs) draw(limb, 0.68F, skin, 1, 0.3F);
}

}  // namespace mazesolve::sim
