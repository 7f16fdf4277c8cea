#include "find/closed_floor.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"

namespace mazesolve {
namespace {

/// Reduced pixels from an end to its floor: it may stand on a figure.
constexpr int kAroundEnd = kWidestStroke;
/// Reduced pixels that the floor loses on each side, which closes pinholes in its walls.
constexpr int kTrim = 1;

bool reaches(std::span<const Run> runs, cv::Rect place) {
  return std::ranges::any_of(runs, [&](const Run& run) {
    return !(cv::Rect(run.begin, run.y, run.end - run.begin, 1) & place).empty();
  });
}

/// The drawing that a `piece` of floor and the walls round it make.
Candidate walled(const Strokes& strokes, const Blobs& pieces, int piece) {
  constexpr float kWallWidth = 0.2F;    // corridors, as a guess
  constexpr float kLeastWallWidth = 2;  // reduced pixels
  constexpr float kRim = 1.5F;          // wall widths, in case the guess is low
  constexpr float kSpare = 2 * kTrim;
  const Blob& floor = pieces[piece];
  const float wall_width = std::max(kWallWidth * floor.stroke_width(), kLeastWallWidth);
  std::vector<cv::Point> hull = pieces.hull(std::array{piece});
  for (cv::Point& corner : hull) {
    const cv::Point2f outward = cv::Point2f(corner) - floor.centre;
    corner +=
        cv::Point(outward * ((kRim * wall_width + kSpare) / std::max(cv::norm(outward), 1.0)));
  }
  const auto scale = static_cast<float>(strokes.hypothesis.shrink);
  return {.polarity = strokes.hypothesis.polarity,
          .hull = strokes.hull_in_frame(hull),
          .pitch = (floor.stroke_width() + wall_width + kSpare) * scale,
          .wall_width = wall_width * scale,
          .promise = kPlausible,
          .length = 2 * floor.length * scale,
          .fence = {.hull = true, .dark = true}};
}

}  // namespace

std::optional<Candidate> find_closed_floor(const Strokes& strokes,
                                           std::array<cv::Point2f, 2> ends) {
  constexpr double kShade = 0.4;  // of the floor's brightness at the ends; any less is not floor
  constexpr float kLeastExtent = 3 * kAroundEnd;  // more than the figure on an end
  const cv::Mat1b& luma = strokes.luma;
  std::array<cv::Rect, 2> places;
  double brightness = 255;
  for (const int end : {0, 1}) {
    places.at(end) = around(ends.at(end) / strokes.hypothesis.shrink, kAroundEnd, luma.size());
    if (places.at(end).empty()) return std::nullopt;
    brightness = std::min(brightness, cv::mean(luma(places.at(end)))[0]);
  }
  cv::Mat1b open = ~strokes.mask;
  if (strokes.hypothesis.polarity == Polarity::kDarkWalls) open &= luma > kShade * brightness;
  const Blobs pieces(local_min(open, kTrim), Blobs::Joining::kSides);
  for (int piece = 0; piece < pieces.size(); ++piece) {
    if (pieces[piece].extent() >= kLeastExtent && clear_of_edge(pieces[piece].box, luma.size()) &&
        reaches(pieces.runs(piece), places[0]) && reaches(pieces.runs(piece), places[1])) {
      return walled(strokes, pieces, piece);
    }
  }
  return std::nullopt;
}

}  // namespace mazesolve
