#include "map/tile_signature.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "image/sample.hpp"

namespace mazesolve {
namespace {

constexpr int kNodes = TileSignature::kNodes;
constexpr int kTints = TileSignature::kTints;

/// A tent's weights rise 1, 3, 5, 7 over one patch and fall again over the next.
constexpr int kTentTop = 2 * kPatchSide;
constexpr float kTentWeight = 2 * kPatchSide * kPatchSide * 2 * kPatchSide * kPatchSide / 4.F;

/// A one-pixel line moves a tent by an eighth of its contrast or more. This share of the walls'
/// contrast still catches one that is half as dark as they are.
constexpr float kShadeTolerance = 0.065F;
constexpr float kShadeNoise = 3;      // grey levels that survive a tent's averaging
constexpr float kTintTolerance = 36;  // |dU| + |dV|: above noise, below a pale colour

void sum_tents(const BlockLuma& luma, TileSignature& signature) {
  std::array<std::array<std::uint16_t, kTileSide>, kNodes> bands{};
  for (int y = 0; y < kTileSide; ++y) {
    const int rising = 2 * (y % kPatchSide) + 1;
    for (int x = 0; x < kTileSide; ++x) {
      bands[y / kPatchSide][x] += luma[y * kTileSide + x] * (kTentTop - rising);
      bands[y / kPatchSide + 1][x] += luma[y * kTileSide + x] * rising;
    }
  }
  for (int row = 0; row < kNodes; ++row) {
    int risen = 0;
    for (int column = 0; column < kNodes - 1; ++column) {
      const std::uint16_t* at = &bands[row][column * kPatchSide];
      const int falling = 7 * at[0] + 5 * at[1] + 3 * at[2] + at[3];
      signature.shades[row * kNodes + column] = (risen + falling) / 4;  // to fit 16 bits
      risen = at[0] + 3 * at[1] + 5 * at[2] + 7 * at[3];
    }
    signature.shades[row * kNodes + kNodes - 1] = risen / 4;
  }
}

/// Each node's position from the tile's middle, in nodes.
struct Offsets {
  std::array<float, kNodes * kNodes> x{}, y{};
  float squares = 0;  ///< the sum of either's
};
constexpr Offsets kOffsets = [] {
  Offsets offsets;
  for (int i = 0; i < kNodes * kNodes; ++i) {
    const int column = i % kNodes - kNodes / 2;
    const int row = i / kNodes - kNodes / 2;
    offsets.x[i] = static_cast<float>(column);
    offsets.y[i] = static_cast<float>(row);
    offsets.squares += offsets.x[i] * offsets.x[i];
  }
  return offsets;
}();

/// The greatest change in grey levels that a light sloping evenly across the tile does not explain.
float shade_change(const TileSignature& now, const TileSignature& before) {
  std::array<float, kNodes * kNodes> light{};
  for (std::size_t i = 0; i < light.size(); ++i) {
    light[i] = (now.shades[i] + kTentWeight) / (before.shades[i] + kTentWeight);
  }
  cv::Vec3f plane;
  for (std::size_t i = 0; i < light.size(); ++i) {
    plane += cv::Vec3f(1, kOffsets.x[i], kOffsets.y[i]) * light[i];
  }
  const float level = plane[0] / static_cast<float>(light.size());
  const float across = plane[1] / kOffsets.squares;
  const float down = plane[2] / kOffsets.squares;
  int greatest = 0;
  for (std::size_t i = 0; i < light.size(); ++i) {
    const float left_over = light[i] - (level + across * kOffsets.x[i] + down * kOffsets.y[i]);
    greatest = std::max(greatest, std::abs(static_cast<int>(left_over * before.shades[i])));
  }
  return static_cast<float>(greatest) / kTentWeight;
}

float tint_change(const TileSignature& now, const TileSignature& before) {
  int greatest = 0;
  for (std::size_t i = 0; i < now.tints.size(); ++i) {
    greatest = std::max(greatest, std::abs(now.tints[i][0] - before.tints[i][0]) +
                                      std::abs(now.tints[i][1] - before.tints[i][1]));
  }
  return static_cast<float>(greatest);
}

}  // namespace

TileSignature signature_of(const LumaSource& frame, const Pose& pose, cv::Point corner) {
  TileSignature signature;
  BlockLuma pixels;
  sample_block(frame, pose, corner, pixels, TileSignature::kTintStep, signature.tints.data());
  sum_tents(pixels, signature);
  return signature;
}

TileSignature signature_of(const SheetPicture& picture, cv::Point corner) {
  const auto nearest = [corner](const auto& samples, int step, int x, int y) {
    return samples(std::min((corner.y + y) / step, samples.rows - 1),
                   std::min((corner.x + x) / step, samples.cols - 1));
  };
  TileSignature signature;
  BlockLuma pixels;
  for (int i = 0; i < kTileSide * kTileSide; ++i) {
    pixels[i] = nearest(picture.luma, 1, i % kTileSide, i / kTileSide);
  }
  for (int i = 0; i < kTints * kTints; ++i) {
    signature.tints[i] = nearest(picture.chroma, kChromaStep, i % kTints * TileSignature::kTintStep,
                                 i / kTints * TileSignature::kTintStep);
  }
  sum_tents(pixels, signature);
  return signature;
}

float mismatch(const TileSignature& now, const TileSignature& before, float wall_ink) {
  const float brightest = *std::ranges::max_element(now.shades) / kTentWeight;
  const float tolerance = std::max(kShadeNoise, kShadeTolerance * brightest * wall_ink / 255);
  return std::max(shade_change(now, before) / tolerance, tint_change(now, before) / kTintTolerance);
}

}  // namespace mazesolve
