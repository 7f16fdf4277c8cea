#include "read/marks.hpp"

#include <algorithm>
#include <numbers>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"
#include "model/ink.hpp"
#include "network/close_up.hpp"
#include "network/labelling.hpp"

namespace mazesolve {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

cv::Vec3f colour_at(const SheetPicture& picture, cv::Point pixel) {
  const cv::Vec2b chroma = picture.chroma(pixel.y / kChromaStep, pixel.x / kChromaStep);
  return cv::Vec3b(picture.luma(pixel), chroma[0], chroma[1]);
}

/// Calls `visit` with the pixels within `radius` of `centre` that are clear of the walls.
template <typename Visit>
void for_floor_near(const Floor& floor, cv::Point2f centre, float radius, Visit visit) {
  const cv::Rect area = around(centre, cvCeil(radius), floor.walls.size());
  for (int y = area.y; y < area.br().y; ++y) {
    for (int x = area.x; x < area.br().x; ++x) {
      if (floor.clearance(y, x) > 1.2F && distance(cv::Point(x, y), centre) <= radius)
        visit(cv::Point(x, y));
    }
  }
}

/// Moves a labelled mark to the pixels there that differ from the paper, and takes their colour.
void measure(const SheetPicture& picture, const Floor& floor, Mark& mark) {
  std::array<Histogram, 3> levels;
  for_floor_near(floor, mark.centre, 2 * mark.reach + floor.pitch / 2, [&](cv::Point pixel) {
    for (int c = 0; c < 3; ++c) levels.at(c).add(static_cast<uchar>(colour_at(picture, pixel)[c]));
  });
  const cv::Vec3f paper(levels[0].median(), levels[1].median(), levels[2].median());
  const float reach = 1.2F * mark.reach + 2;
  const auto contrast = [&](cv::Point pixel) {
    const cv::Vec3f change = colour_at(picture, pixel) - paper;
    return static_cast<float>(cv::norm(change.mul({1, 2, 2})));  // colour has half the range
  };
  float most = 0;
  for_floor_near(floor, mark.centre, reach,
                 [&](cv::Point pixel) { most = std::max(most, contrast(pixel)); });
  constexpr Ramp kVisible{10, 25};  // what the network expects in a room must also be there
  if (floor.clearance(cv::Point(mark.centre)) > 2) mark.probability *= kVisible(most);
  std::vector<cv::Point> pixels;
  cv::Vec3f colour;
  for_floor_near(floor, mark.centre, reach, [&](cv::Point pixel) {
    if (contrast(pixel) <= most / 2) return;
    pixels.push_back(pixel);
    colour += colour_at(picture, pixel) - paper;
  });
  if (pixels.empty()) return;
  const auto area = static_cast<float>(pixels.size());
  cv::Point2f centre;
  for (const cv::Point pixel : pixels) centre += cv::Point2f(pixel) / area;
  float inertia = 0;
  for (const cv::Point pixel : pixels) inertia += std::pow(distance(pixel, centre), 2.F);
  constexpr float kCompact = 1.25F;  // times a disc's moment of inertia; a square has 1.05
  mark.solid = 2 * kPi * inertia < kCompact * area * area;
  mark.centre = centre;
  mark.tint = cv::Vec2f(colour[1], colour[2]) / area;
  if (mark.solid) mark.radius = std::sqrt(area / kPi);
}

/// 1 for plain green, -1 for plain red, and 0 for grey, blue and yellow.
float greenness(const cv::Vec2f& tint) {
  constexpr Ramp kTinted{3, 12};  // chroma levels
  const auto [u, v] = tint.val;
  return v > 0 ? -kTinted(v - std::abs(u) / 2) : kTinted(-v - std::max(2 * u, 0.F));
}

}  // namespace

bool fills_its_cell(float radius, const Floor& floor) {
  // Pitches.
  constexpr float kHairline = 0.16F;
  constexpr float kWidestDisc = 0.46F;
  return floor.wall_width < kHairline * floor.pitch && radius > kWidestDisc * floor.pitch;
}

void restore_hairlines(const Image& frame, const MapLayout& map, std::span<const Mark> marks,
                       Floor& floor) {
  constexpr int kFiner = 3;
  constexpr int kWindow = 4 * kFiner + 1;
  constexpr int kLeastInk = 45;
  for (const Mark& mark : marks) {
    if (!mark.solid || !fills_its_cell(mark.radius, floor)) continue;
    const cv::Rect near = around(mark.centre, cvCeil(mark.radius) + 3, floor.walls.size());
    const cv::Matx33d to_frame = map.to_frame * scaling(1. / kFiner, 1. / kFiner, near.tl());
    cv::Mat1b ink;
    measure_ink(take_picture(frame, to_frame, near.size() * kFiner).luma, Polarity::kDarkWalls,
                kWindow, ink);
    floor.walls(near).setTo(255, sampled(local_max(ink, kFiner / 2), kFiner) > kLeastInk);
    floor.measure(near);
  }
}

Task<std::vector<Mark>> find_marks(const Image& frame, const SheetLabels& labels,
                                   const MapLayout& map, const SheetPicture& picture,
                                   std::vector<Spot> colours, const Floor& floor,
                                   TimeSlicer& slicer) {
  constexpr std::size_t kMostMarks = 40;
  constexpr std::size_t kMostSigns = 6;  // that are read
  std::vector<Mark> marks;
  std::vector<Spot> spots = labels.spots(map, Label::kMark);
  const cv::Mat1b attempt = colours.empty() ? cv::Mat1b() : labels.on(map, Label::kAttempt);
  for (const Spot& coloured : colours) {
    const auto same = std::ranges::find_if(spots, [&](const Spot& spot) {
      return distance(spot.centre, coloured.centre) < spot.reach + coloured.reach;
    });
    if (same == spots.end()) {
      if (attempt(coloured.centre) < level_of(0.4)) spots.push_back(coloured);
    } else {
      same->probability = std::lerp(same->probability, 1.F, coloured.probability);
    }
  }
  std::ranges::stable_sort(spots, std::greater(), &Spot::probability);
  spots.resize(std::min(spots.size(), kMostMarks));
  for (const Spot& spot : spots) {
    Mark mark{spot};
    measure(picture, floor, mark);
    if (marks.size() < kMostSigns) {
      const SheetPicture sign = close_up(frame, map.to_frame, spot.centre, spot.reach, floor.pitch);
      mark.heading = co_await read_sign(sign, slicer);
    }
    // A plain spot says nothing by its shape, so its colour has the last word.
    const float hue = greenness(mark.tint);
    if (mark.solid) mark.heading *= 1 - std::abs(hue);
    mark.heading = std::clamp(mark.heading + hue, -1.F, 1.F);
    marks.push_back(mark);
  }
  co_return marks;
}

}  // namespace mazesolve
