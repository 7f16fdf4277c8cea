#include "find/tangle.hpp"

#include <algorithm>

#include "find/enclosure.hpp"
#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/geodesic.hpp"
#include "mask/morphology.hpp"
#include "mask/statistics.hpp"
#include "model/ink.hpp"

namespace mazesolve {
namespace {

// Pixels, at which the frame is looked at.
constexpr int kLongerSide = 1024;
constexpr int kWidestLine = 11;
constexpr float kNarrowest = 2.5F;
constexpr float kWidest = 48;

/// The mean width of the channel at `end`; 0 if it is in none.
float width_at(cv::Point end, const cv::Mat1b& blank, const Blobs& pieces) {
  constexpr float kLong = 3;  // widths
  const std::optional<cv::Point> pixel = nearest_set(blank, end, 2);
  if (!pixel) return 0;
  const Blob& piece = pieces[pieces.at(*pixel)];
  const float width = share(piece.area, piece.length);
  return width > kNarrowest && width < kWidest && piece.length > kLong * width ? width : 0;
}

}  // namespace

std::optional<SheetLabels> label_tangle(const Image& frame, std::array<cv::Point2f, 2> ends) {
  constexpr int kLeastInk = 60;
  constexpr float kAlike = 1.5F;
  const std::optional<Overview> view =
      overview(frame, std::min(kLongerSide, std::max(frame.width, frame.height)), ends);
  if (!view) return std::nullopt;
  cv::Mat1b ink;
  measure_ink(view->luma, Polarity::kDarkWalls, kWidestLine, ink);
  const cv::Mat1b lines = (ink > kLeastInk) & (ink > local_max(ink, 2) / 2);
  const cv::Mat1b blank = ~lines;
  const Blobs pieces(blank, Blobs::Joining::kSides);
  const auto [narrow, wide] =
      std::minmax({width_at(view->ends[0], blank, pieces), width_at(view->ends[1], blank, pieces)});
  if (narrow == 0 || wide > kAlike * narrow) return std::nullopt;

  const Blobs strokes(lines, Blobs::Joining::kCorners);
  if (strokes.size() == 0) return std::nullopt;
  const Blob& stroke = strokes[strokes.largest()];
  const auto corners = corners_of(cv::Rect({}, lines.size()));
  return label_lines(lines, {corners.begin(), corners.end()},
                     wide + share(stroke.area, stroke.length), view->layout);
}

}  // namespace mazesolve
