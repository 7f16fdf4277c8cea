#include "draw/caption.hpp"

#include <algorithm>
#include <bit>
#include <opencv2/imgproc.hpp>

#include "draw/blank.hpp"
#include "draw/text.hpp"
#include "image/geometry.hpp"
#include "image/luma.hpp"
#include "image/sample.hpp"

namespace mazesolve {
namespace {

constexpr Argb kPlateColor = 0xd8181818;
constexpr int kFramesBetweenChecks = 15;  // so that it neither flits about nor costs much
constexpr int kCapitalsPerFrame = 36;     // the frame's shorter side over a capital's height
constexpr int kSmallestCapital = 7;       // pixels
constexpr int kLongestLine = 30;          // capitals' heights

// The frame in coarse cells, each non-zero if it has something that a caption should not hide.
struct Occupancy {
  Occupancy(const Image& frame, const Scene& scene, const Pose& pose) {
    constexpr unsigned kCellsPerSide = 120;  // or up to twice that
    constexpr int kDetail = 24;              // levels between neighbouring cells
    cell = std::clamp<int>(std::bit_floor(std::max(frame.width, frame.height) / kCellsPerSide), 1,
                           kMaxShrink);
    cv::Mat1b luma;
    shrink_luma(frame, cell, luma);
    maze = cv::Mat1b(luma.size(), 0);
    std::vector<cv::Point> corners;
    for (const cv::Point2f corner : corners_of(scene.bounds)) {
      const cv::Point2f at = pose.to_frame(corner) / cell;
      corners.emplace_back(cv::saturate_cast<short>(at.x), cv::saturate_cast<short>(at.y));
    }
    cv::fillConvexPoly(maze, corners, 255);
    cv::dilate(maze, maze, cv::Mat());
    cv::morphologyEx(luma, anything, cv::MORPH_GRADIENT, cv::Mat());
    anything = (anything > kDetail) | maze;
  }

  /// The share of `pixels` that `cells` marks.
  [[nodiscard]] double share(const cv::Mat1b& cells, cv::Rect pixels) const {
    const cv::Rect within =
        cv::Rect(pixels.tl() / cell, pixels.br() / cell) & cv::Rect({}, cells.size());
    return within.empty() ? 0 : cv::mean(cells(within))[0] / 255;
  }

  int cell;  ///< pixels along a side
  cv::Mat1b maze, anything;
};

}  // namespace

void Caption::draw(Canvas& canvas, const Scene& scene, const Pose& pose, std::string_view text) {
  if (text != text_ || canvas.area().size() != frame_size_) {
    text_ = text;
    frame_size_ = canvas.area().size();
    plate_ = {};
    frames_unchecked_ = 0;
  }
  if (frames_unchecked_ == 0) place(canvas.frame(), scene, pose);
  frames_unchecked_ = (frames_unchecked_ + 1) % kFramesBetweenChecks;
  if (plate_.empty()) return;
  canvas.fill(plate_, kPlateColor);
  const cv::Size padding = (plate_.size() - lettering_.size()) / 2;
  canvas.fill(lettering_, plate_.tl() + cv::Point(padding), kWhite);
}

void Caption::place(const Image& frame, const Scene& scene, const Pose& pose) {
  constexpr double kTolerated = 0.1;  // of a caption may cover detail before it moves
  constexpr int kNarrowest = 8;       // capitals' heights: room for a long word
  constexpr int kLowest = 3;          // likewise, for one line
  const int side = std::min(frame.width, frame.height);
  if (side < kNarrowest * kSmallestCapital) return;
  const Occupancy occupancy(frame, scene, pose);
  const bool off_maze = !plate_.empty() && occupancy.share(occupancy.maze, plate_) == 0;
  if (off_maze && occupancy.share(occupancy.anything, plate_) <= kTolerated) return;

  const int usual = std::max(side / kCapitalsPerFrame, kSmallestCapital);
  const auto fit_around = [&](const cv::Mat1b& busy) {
    const int cell = occupancy.cell;
    for (const int height : {usual, std::max(usual * 2 / 3, kSmallestCapital)}) {
      const cv::Rect room = largest_blank(busy, cv::Size(kNarrowest, kLowest) * height / cell);
      if (!room.empty() && fit(frame, {room.tl() * cell, room.size() * cell}, height)) return true;
    }
    return false;
  };
  if (fit_around(occupancy.anything) || off_maze || fit_around(occupancy.maze) || !plate_.empty())
    return;
  if (fit(frame, {{}, frame_size_}, usual)) plate_.y = frame.height - plate_.height;
}

// Letters the text in the middle of `room`, if it fits.
bool Caption::fit(const Image& frame, cv::Rect room, int height) {
  const cv::Size padding(height, height / 2);
  const cv::Mat1b lettering = letter(text_, height, frame.pixel_aspect,
                                     std::min(room.width - padding.width, kLongestLine * height));
  const cv::Size size = lettering.size() + padding;
  if (lettering.empty() || size.width > room.width || size.height > room.height) return false;
  lettering_ = lettering;
  plate_ = {room.tl() + cv::Point((room.size() - size) / 2), size};
  return true;
}

}  // namespace mazesolve
