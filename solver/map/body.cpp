#include "map/body.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/geodesic.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kLongest = 1.25F;   // pitches across a body, with a wall that it touches
constexpr int kLeastContrast = 20;  // that a thing has to the floor

/// Calls `visit` with the pixels of `mask` that are set.
template <typename Visit>
void for_each_set(const cv::Mat1b& mask, Visit visit) {
  for (int y = 0; y < mask.rows; ++y) {
    for (int x = 0; x < mask.cols; ++x) {
      if (mask(y, x) != 0) visit(cv::Point(x, y));
    }
  }
}

cv::Vec3b median_colour(const SheetPicture& picture, cv::Rect area, const cv::Mat1b& mask) {
  std::array<Histogram, 3> levels;
  for_each_set(mask, [&](cv::Point pixel) {
    for (int c = 0; c < 3; ++c) levels.at(c).add(colour_of(picture, pixel + area.tl())[c]);
  });
  return cv::Vec3f(levels[0].median(), levels[1].median(), levels[2].median());
}

/// How far each pixel of `area` is from `colour`. Chroma has half the range, and counts twice.
cv::Mat1b contrast_to(const cv::Vec3b& colour, const SheetPicture& picture, cv::Rect area,
                      float luma_weight = 1) {
  cv::Mat1b contrast(area.size());
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const cv::Vec3f change =
          cv::Vec3f(colour_of(picture, area.tl() + cv::Point(x, y))) - cv::Vec3f(colour);
      contrast(y, x) = cv::saturate_cast<uchar>(cv::norm(change.mul({luma_weight, 2, 2})));
    }
  }
  return contrast;
}

/// Parts of a robot may have the floor's shade.
void fill_holes(float largest, cv::Mat1b& mask) {
  const Blobs holes(cv::Mat1b(~mask), Blobs::Joining::kSides);
  for (int hole = 0; hole < holes.size(); ++hole) {
    if (holes[hole].extent() < largest && clear_of_edge(holes[hole].box, mask.size())) {
      holes.paint(hole, mask, 255);
    }
  }
}

/// The piece of `mask` within `play` of `point`; empty if there is none, or it is over `longest`.
cv::Mat1b piece_at(const cv::Mat1b& mask, cv::Point point, float play, float longest) {
  const std::optional<cv::Point> nearest = nearest_set(mask, point, cvCeil(play));
  if (!nearest) return {};
  const Blobs pieces(mask, Blobs::Joining::kCorners);
  const int piece = pieces.at(*nearest);
  if (pieces[piece].extent() > longest || !clear_of_edge(pieces[piece].box, mask.size())) return {};
  cv::Mat1b alone(mask.size(), 0);
  pieces.paint(piece, alone, 255);
  return alone;
}

cv::Mat1b within(float distance, const cv::Mat1b& mask) {
  const int reach = std::min(cvCeil(distance) + 1, kMaxReach);
  return ~distances_to(mask, reach).beyond(distance, {{}, mask.size()});
}

/// Whether a straight `step` after step from `pixel` stays on `track` for `length` beyond `lump`.
bool leads_out(cv::Point2f pixel, cv::Point2f step, const cv::Mat1b& track, const cv::Mat1b& lump,
               float length) {
  for (; length > 0; pixel += step) {
    if (!cv::Rect({}, track.size()).contains(cv::Point(pixel))) return true;
    if (track(cv::Point(pixel)) == 0) return false;
    if (lump(cv::Point(pixel)) == 0) --length;
  }
  return true;
}

/// Takes from `lump` the walls that run into it: along its rim, or right through it. `solid` is a
/// mask of it and the walls, which are `width` wide.
cv::Mat1b without_walls(const cv::Mat1b& lump, const cv::Mat1b& solid, const Distances& depth,
                        float width) {
  constexpr int kDirections = 32;  // in half a turn
  const cv::Mat1b rim = solid & ~depth.beyond(width + 0.5F, {{}, solid.size()});
  const float length = 2 * width + 2;  // more than crossing a wall takes
  cv::Mat1b body = lump.clone();
  for (int i = 0; i < kDirections; ++i) {
    const double angle = std::numbers::pi * i / kDirections;
    const cv::Point2f step = cv::Point2d(std::cos(angle), std::sin(angle));
    const auto leads = [&](cv::Point pixel, float sign, const cv::Mat1b& track) {
      return leads_out(pixel, step * sign, track, lump, length);
    };
    for_each_set(body, [&](cv::Point pixel) {
      if (leads(pixel, 1, rim) || leads(pixel, -1, rim) ||
          (leads(pixel, 1, solid) && leads(pixel, -1, solid))) {
        body(pixel) = 0;
      }
    });
  }
  return body;
}

/// What is far thicker than the `walls` among `solid`, at a seed in the masks' own pixels.
cv::Mat1b thick_part(const cv::Mat1b& solid, const cv::Mat1b& walls, const Floor& floor,
                     const Seed& seed) {
  const Distances depth = distances_to(cv::Mat1b(~solid), kMaxReach);
  // With their blur, sides and shadows, walls look wider than they are read.
  constexpr int kStepsPerPixel = 4;
  cv::Mat1b steps;
  depth.steps.convertTo(steps, CV_8U, 1.0 * kStepsPerPixel / Distances::kStepsPerPixel);
  cv::Mat1b afar = walls & solid;
  cv::circle(afar, seed.at, cvRound(floor.pitch / 2), 0, cv::FILLED);
  const int usual = percentile(local_max(steps, cvCeil(floor.wall_width / 2)), afar, 0.5);
  const float half_width = std::max(share(usual, kStepsPerPixel), floor.wall_width / 2);

  const float joint = std::numbers::sqrt2_v<float> * half_width + 0.5F;  // where two walls cross
  const cv::Mat1b core = piece_at(depth.beyond(joint, {{}, solid.size()}), seed.at,
                                  seed.play + joint, kLongest * floor.pitch - 2 * joint);
  if (core.empty()) return {};
  cv::Mat1b alone = piece_at(solid, seed.at, seed.play, kLongest * floor.pitch);
  if (!alone.empty() && cv::countNonZero(alone & core) > 0) return alone;
  const cv::Mat1b lump = solid & within(std::numbers::sqrt2_v<float> * joint + 1, core);
  return piece_at(without_walls(lump, solid, depth, 2 * half_width), seed.at, seed.play,
                  kLongest * floor.pitch);
}

/// What has the colour at the seed, if neither the floor nor the walls have.
cv::Mat1b coloured_part(const SheetPicture& picture, cv::Rect area, const cv::Vec3b& ground,
                        const Floor& floor, const Seed& seed) {
  const cv::Mat1b tint = contrast_to(ground, picture, area, 0);
  const cv::Rect near = around(seed.at, cvCeil(seed.play), area.size());
  double strongest = 0;
  cv::minMaxIdx(tint(near), nullptr, &strongest);
  if (strongest < 2 * kLeastContrast) return {};
  return piece_at(tint > strongest / 2, seed.at, seed.play, floor.pitch);
}

}  // namespace

cv::Rect surroundings_of(const Seed& seed, const Floor& floor) {
  const int reach = cvCeil(std::max(kLongest * floor.pitch, 2 * seed.radius));
  const cv::Size size = floor.walls.size();
  return refined(coarsened(around(seed.at, reach, size), kChromaStep), kChromaStep, size);
}

std::optional<Body> find_body(const SheetPicture& picture, const Floor& floor, const Seed& seed) {
  if (!cv::Rect2f({}, cv::Size2f(floor.walls.size() - cv::Size(1, 1))).contains(seed.at)) return {};
  const cv::Rect area = surroundings_of(seed, floor);
  Seed local = seed;
  local.at -= cv::Point2f(area.tl());
  const cv::Mat1b walls = floor.walls(area);
  const cv::Vec3b ground = median_colour(picture, area, floor.inside(area) & ~local_max(walls, 1));
  const cv::Mat1b contrast = contrast_to(ground, picture, area);
  constexpr double kOverShadows = 0.33;  // of the walls' contrast
  cv::Mat1b solid =
      contrast > std::max<double>(kLeastContrast, kOverShadows * percentile(contrast, walls, 0.5));
  if (seed.radius > 0) cv::circle(solid, local.at, cvRound(seed.radius), 255, cv::FILLED);
  fill_holes(floor.corridor_width() / 2, solid);

  cv::Mat1b mask = thick_part(solid, walls, floor, local);
  if (mask.empty() && (seed.may_be_slight || seed.radius > 0)) {
    mask = piece_at(solid, local.at, seed.play, floor.pitch);
  }
  if (mask.empty() && seed.may_be_slight) mask = coloured_part(picture, area, ground, floor, local);
  if (mask.empty()) return std::nullopt;

  const cv::Moments shape = cv::moments(mask, true);
  Body body{.area = area,
            .mask = mask,
            .others = solid & ~mask,
            .ground = ground,
            .centre = centroid(shape) + cv::Point2f(area.tl()),
            .radius = std::sqrt(share(shape.m00, std::numbers::pi))};
  for_each_set(mask, [&](cv::Point pixel) {
    body.reach = std::max(body.reach, distance(pixel + area.tl(), body.centre));
  });
  return body;
}

void paint_out(const Body& body, SheetPicture& picture) {
  constexpr int kBlur = 3;  // pixels by which its edge and its colour bleed
  const cv::Mat1b bare = body.mask | (local_max(body.mask, kBlur) & ~local_max(body.others, 1));
  picture.luma = picture.luma.clone();
  picture.chroma = picture.chroma.clone();
  picture.luma(body.area).setTo(body.ground[0], bare);
  picture.chroma(coarsened(body.area, kChromaStep))
      .setTo(cv::Vec2b(body.ground[1], body.ground[2]), sampled(bare, kChromaStep));
}

}  // namespace mazesolve
