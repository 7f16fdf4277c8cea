#include "read/colour.hpp"

#include <algorithm>
#include <numbers>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {

cv::Mat1b colour_residual(const SheetPicture& picture, const cv::Mat1b& all_walls,
                          const cv::Mat1b& all_inside, float pitch) {
  constexpr float kTilePitches = 7;
  const cv::Mat1b inside = sampled(all_inside, kChromaStep);
  const cv::Mat1b walls = sampled(all_walls, kChromaStep);
  const cv::Rect box = cv::boundingRect(inside);
  const cv::Size count(cvCeil(box.width * kChromaStep / (kTilePitches * pitch)),
                       cvCeil(box.height * kChromaStep / (kTilePitches * pitch)));
  cv::Mat1b residual(inside.size(), 0);
  for (int i = 0; i < count.area(); ++i) {
    const auto corner = [&](int more) {
      return box.tl() + cv::Point((i % count.width + more) * box.width / count.width,
                                  (i / count.width + more) * box.height / count.height);
    };
    const cv::Rect tile(corner(0), corner(1));
    std::array<ColourCount, 2> colours;  // of the floor, and of the walls
    for (int y = tile.y; y < tile.br().y; y += 2) {
      for (int x = tile.x + y % 3; x < tile.br().x; x += 3) {
        if (inside(y, x) != 0) colours[walls(y, x) & 1].add(picture.chroma(y, x));
      }
    }
    if (colours[0].total() == 0 || colours[1].total() == 0) continue;
    const cv::Point2f paper = colours[0].median();
    const cv::Point2f toward_ink = cv::Point2f(colours[1].median()) - paper;
    const cv::Point2f per_length = toward_ink / std::max(toward_ink.dot(toward_ink), 1.F);
    constexpr float kDeepest = 1.5F;  // the middle of a wall, as a multiple of its median
    for (int y = tile.y; y < tile.br().y; ++y) {
      for (int x = tile.x; x < tile.br().x; ++x) {
        cv::Point2f off = cv::Point2f(cv::Vec2f(picture.chroma(y, x))) - paper;
        off -= toward_ink * std::clamp(off.dot(per_length), 0.F, kDeepest);
        residual(y, x) = static_cast<uchar>(std::min(length(off), 255.F)) & inside(y, x);
      }
    }
  }
  return residual;
}

std::vector<Spot> find_colour_spots(const cv::Mat1b& all_residual, const Floor& floor) {
  constexpr float kAboveNoise = 3;
  constexpr float kLongest = 3;  // pitches
  constexpr std::size_t kMostSpots = 4;
  const cv::Mat1b inside = sampled(floor.inside, kChromaStep);
  const cv::Mat1b residual = all_residual & inside;
  const auto noise = static_cast<float>(percentile(residual, inside, 0.9));
  const float least = std::max<float>(kLeastColour, kAboveNoise * noise);
  const Blobs patches(residual > least, Blobs::Joining::kCorners);
  std::vector<Spot> spots;
  for (const Blob& patch : patches) {
    double peak = 0;
    cv::minMaxIdx(residual(patch.box), nullptr, &peak);
    constexpr Ramp kVivid{1.2F, 2.2F};    // times the least
    constexpr Ramp kLarge{0.04F, 0.14F};  // pitches of radius
    constexpr float kUnlabelled = 0.7F;
    const float radius = kChromaStep * std::sqrt(share(patch.area, std::numbers::pi));
    const float probability =
        kUnlabelled * kVivid(share(peak, least)) * kLarge(radius / floor.pitch);
    if (probability < kUnlabelled / 3 || patch.area < 2) continue;
    if (kChromaStep * patch.extent() > kLongest * floor.pitch || spots.size() == kMostSpots)
      return {};
    spots.push_back(
        {patch.centre * kChromaStep, radius, kChromaStep * patch.extent() / 2, probability});
  }
  return spots;
}

}  // namespace mazesolve
