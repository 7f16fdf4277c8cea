#include "map/thing_follower.hpp"

#include <algorithm>
#include <cmath>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "map/body.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kLeastTint = 12;  // in U and V; a paler thing is followed by its shade
constexpr float kLeastContrast = 0.05F;
constexpr float kPedestal = 16;  // grey levels added to the floor's, against noise in the dark

// Samples from its middle.
constexpr int kRadius = 3;
constexpr int kCore = 2;
constexpr int kSkirt = 4;
constexpr int kSurroundings = 6;

bool is_coloured(const Likeness& likeness) {
  return cv::norm(likeness.tint) >= kLeastTint;
}

/// From 0 to 255: how far each sample of `view` has gone from the floor's colour to the thing's.
cv::Mat1b resemblance(const Likeness& likeness, const Image& image, const Pose& view,
                      cv::Size size) {
  cv::Mat1b weights(size);
  if (!is_coloured(likeness)) {
    sample_luma(image, view, {{}, size}, weights);
    const int floor = percentile(weights, cv::Mat1b(size, 255), 0.5);
    cv::absdiff(weights, floor, weights);
    return weights * (255 / (std::max(likeness.contrast, kLeastContrast) *
                             (static_cast<float>(floor) + kPedestal)));
  }
  cv::Mat2b chroma;
  sample_chroma(image, view, {{}, size}, 1, chroma);
  const cv::Point2f floor = cv::Vec2f(usual_chroma(chroma));
  const cv::Point2f per_tint = likeness.tint / likeness.tint.dot(likeness.tint);
  std::transform(chroma[0], chroma[0] + chroma.total(), weights[0], [&](const cv::Vec2b& sample) {
    constexpr float kOtherHue = 0.7F;  // the weight of colour across its own
    const cv::Point2f offset = cv::Point2f(cv::Vec2f(sample)) - floor;
    const auto across = static_cast<float>(std::abs(offset.cross(per_tint)));
    return cv::saturate_cast<uchar>(255 * (offset.dot(per_tint) - kOtherHue * across));
  });
  return weights;
}

/// The centroid of the weights round `point`.
cv::Point2f settle(const cv::Mat1b& weights, cv::Point2f point) {
  constexpr int kRounds = 3;
  constexpr int kFaint = 50;  // a weight that noise gives
  for (int round = 0; round < kRounds; ++round) {
    const cv::Rect near = around(point, kSkirt + 1, weights.size());
    cv::Point2f sum;
    float total = 0;
    for (int y = near.y; y < near.br().y; ++y) {
      for (int x = near.x; x < near.br().x; ++x) {
        const cv::Point2f sample = cv::Point(x, y);
        const float weight = static_cast<float>(std::max(weights(y, x) - kFaint, 0)) *
                             std::clamp(kSkirt + 1 - distance(sample, point), 0.F, 1.F);
        sum += sample * weight;
        total += weight;
      }
    }
    if (total > 0) point = sum / total;
  }
  return point;
}

struct Search {
  cv::Rect2f area;       ///< in which its middle may be
  cv::Point2f expected;  ///< nearer places are preferred
  float least;           ///< from 0 to 1: how far it must stand out
};

/// The spot of its size that stands out most from its surroundings.
std::optional<cv::Point2f> find(const Likeness& likeness, float radius, const PosedFrame& posed,
                                const Floor& floor, const SheetPicture& backdrop,
                                const Search& search) {
  const float step = radius / kRadius;
  const cv::Point2f border(kSurroundings * step, kSurroundings * step);
  const cv::Rect2f area(search.area.tl() - border, search.area.br() + border);
  const cv::Size size = area.size() / step;
  const Pose view = posed.view_of(area, step);
  const Pose on_map{.homography = scaling(step, step, area.tl()), .bend = {}};
  // What has always looked so is a wall, a hole or a mark. A ball may roll onto its own colour.
  const double familiar = is_coloured(likeness) ? 0.5 : 1;
  cv::Mat1b weights = resemblance(likeness, posed.frame, view, size);
  if (!backdrop.luma.empty()) {
    weights -= familiar * local_max(resemblance(likeness, as_image(backdrop), on_map, size), 1);
  }
  cv::Mat1i sums;
  cv::integral(weights, sums);
  const auto total = [&](int x, int y, int by) {
    return sums(y + by + 1, x + by + 1) - sums(y - by, x + by + 1) - sums(y + by + 1, x - by) +
           sums(y - by, x - by);
  };
  const auto most = [](int by) { return 255 * (2 * by + 1) * (2 * by + 1); };

  constexpr float kNearness = 0.3F;  // what the best place may lose by lying at the area's edge
  std::optional<cv::Point2f> best;
  float best_score = -1;
  for (int y = kSurroundings; y < size.height - kSurroundings; ++y) {
    for (int x = kSurroundings; x < size.width - kSurroundings; ++x) {
      if (static_cast<float>(total(x, y, kCore)) < search.least * static_cast<float>(most(kCore)))
        continue;
      const float salience = share(total(x, y, kCore), most(kCore)) -
                             share(total(x, y, kSurroundings) - total(x, y, kSkirt),
                                   most(kSurroundings) - most(kSkirt));
      const cv::Point2f place = on_map.to_frame(cv::Point(x, y));
      const float score =
          salience - 2 * kNearness * distance(place, search.expected) / search.area.width;
      if (salience < search.least || score <= best_score ||
          !cv::Rect({}, floor.inside.size()).contains(cv::Point(place)) ||
          floor.inside(cv::Point(place)) == 0) {
        continue;
      }
      best_score = score;
      best = cv::Point(x, y);
    }
  }
  return best.transform(
      [&](cv::Point2f point) { return posed.pose.to_map(view.to_frame(settle(weights, point))); });
}

}  // namespace

std::optional<Likeness> likeness_at(const PosedFrame& posed, const Floor& floor,
                                    cv::Point2f point) {
  const Seed seed{.at = point, .play = floor.corridor_width() / 3, .may_be_slight = true};
  if (!cv::Rect2f({}, cv::Size2f(floor.walls.size())).contains(point)) return std::nullopt;
  const cv::Rect area = surroundings_of(seed, floor);
  // Only `area` of it is filled in.
  const SheetPicture picture{
      .luma = cv::Mat1b(floor.walls.size()),
      .chroma = cv::Mat2b(coarsened({{}, floor.walls.size()}, kChromaStep).size()),
      .seen = {}};
  cv::Mat1b luma = picture.luma(area);
  cv::Mat2b chroma = picture.chroma(coarsened(area, kChromaStep));
  sample_luma(posed.frame, posed.pose, area, luma);
  sample_chroma(posed.frame, posed.pose, area, kChromaStep, chroma);
  const std::optional<Body> body = find_body(picture, floor, seed);
  constexpr float kSmallest = 1.5F;  // map pixels of radius
  if (!body || body->radius < kSmallest) return std::nullopt;

  std::vector<cv::Point> pixels;
  cv::findNonZero(body->mask, pixels);
  Likeness likeness{.tint = {},
                    .radius = body->radius * posed.pose.scale_at(body->centre),
                    .place = posed.pose.to_frame(body->centre)};
  for (const cv::Point pixel : pixels) {
    const cv::Vec3f change =
        (cv::Vec3f(colour_of(picture, pixel + area.tl())) - cv::Vec3f(body->ground)) /
        static_cast<float>(pixels.size());
    likeness.tint += cv::Vec2f(change[1], change[2]);
    likeness.contrast += std::abs(change[0]) / (static_cast<float>(body->ground[0]) + kPedestal);
  }
  // A black thing on a coloured floor has a tint too, but only that of the walls and the shadows.
  const cv::Vec2f to_grey = cv::Vec2f(128, 128) - cv::Vec2f(body->ground[1], body->ground[2]);
  if (cv::norm(likeness.tint - to_grey) < kLeastTint && likeness.contrast > 0.2F)
    likeness.tint = {};
  return likeness;
}

void ThingFollower::follow(const PosedFrame& posed, const Floor& floor,
                           const SheetPicture& backdrop, bool was_away) {
  constexpr float kJump = 4;         // radii by which it may stray from its course in a frame
  constexpr int kLooksPerSweep = 4;  // while it is missing
  constexpr float kBlurred = 0.25F;  // of its contrast, which a fast ball keeps
  constexpr float kPlain = 0.45F;    // the same, to be believed anywhere
  const cv::Rect2f whole = cv::Rect({}, floor.walls.size());
  constexpr float kMostRadii = 400;  // across the map, which bounds the work of a sweep
  const float least = std::max(1.5F, std::max(whole.width, whole.height) / kMostRadii);
  const float radius = std::max(likeness_.radius / posed.pose.scale_at(centre_of(whole)), least);
  const cv::Point2f expected = centre_ + motion_;
  const auto find_within = [&](float radii) {
    const cv::Point2f reach(radii * radius, radii * radius);
    return find(likeness_, radius, posed, floor, backdrop,
                {{expected - reach, expected + reach}, expected, kBlurred});
  };
  std::optional<cv::Point2f> found;
  // At first it is what was pointed at, however like it its neighbours are.
  if (whole.contains(expected) && radius_ == 0) found = find_within(0.5F);
  if (whole.contains(expected) && !found) found = find_within(kJump);
  motion_ = found && missed_ == 0 && radius_ > 0 ? (*found - centre_) / 2 : cv::Point2f();
  if (!found && (missed_ % kLooksPerSweep == 0 || was_away)) {
    found = find(likeness_, radius, posed, floor, backdrop, {whole, centre_, kPlain});
  }
  missed_ = found ? 0 : missed_ + 1;
  if (!found) return;
  centre_ = *found;
  radius_ = radius;
}

void ThingFollower::carry(const Mapping& to_new_map) {
  centre_ = to_new_map(centre_);
  motion_ = {};
}

}  // namespace mazesolve
