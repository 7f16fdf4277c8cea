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
constexpr int kLongPause = 90;         // frames
constexpr int kCapitalsPerFrame = 36;  // the frame's shorter side over a capital's height
constexpr int kSmallestCapital = 7;    // pixels
constexpr int kLongestLine = 30;       // capitals' heights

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

  int cell;  ///< pixels along a side
  cv::Mat1b maze, anything;
};

}  // namespace

void Caption::draw(Canvas& canvas, const Scene& scene, const Pose& pose, std::string_view text) {
  const bool reworded = text != text_;
  if (reworded) text_ = text;
  frames_hidden_ = 0;
  if (canvas.area().size() != frame_size_) {
    frame_size_ = canvas.area().size();
    place(canvas.frame(), scene, pose);
  } else if (reworded && height_ > 0) {
    set_type(canvas.frame());
  }
  if (plate_.empty()) return;
  canvas.fill(plate_, kPlateColor);
  const cv::Size padding = (plate_.size() - lettering_.size()) / 2;
  canvas.fill(lettering_, plate_.tl() + cv::Point(padding), kWhite);
}

void Caption::hide() {
  if (!frame_size_.empty() && ++frames_hidden_ > kLongPause) frame_size_ = {};
}

// In the largest blank; else beside the maze; else at the bottom.
void Caption::place(const Image& frame, const Scene& scene, const Pose& pose) {
  constexpr int kNarrowest = 8;  // capitals' heights: room for a long word
  constexpr int kLowest = 3;     // likewise, for one line
  const int side = std::min(frame.width, frame.height);
  plate_ = {};
  height_ = 0;
  if (side < kNarrowest * kSmallestCapital) return;
  const Occupancy occupancy(frame, scene, pose);
  const int cell = occupancy.cell;
  const int usual = std::max(side / kCapitalsPerFrame, kSmallestCapital);
  for (const cv::Mat1b& busy : {occupancy.anything, occupancy.maze}) {
    for (const int height : {usual, std::max(usual * 2 / 3, kSmallestCapital)}) {
      const cv::Rect blank = largest_blank(busy, cv::Size(kNarrowest, kLowest) * height / cell);
      if (blank.empty()) continue;
      room_ = {blank.tl() * cell, blank.size() * cell};
      height_ = height;
      set_type(frame);
      if (!plate_.empty() && (plate_ & room_) == plate_) return;
    }
  }
  room_ = {0, frame.height, frame.width, 0};
  height_ = usual;
  set_type(frame);
}

// Letters the text in the middle of the room, but within the frame.
void Caption::set_type(const Image& frame) {
  const cv::Size padding(height_, height_ / 2);
  const int width = std::min(room_.width - padding.width, kLongestLine * height_);
  const double aspect = frame.pixel_aspect;
  const Lettering set = typesetter_
                            ? typesetter_(text_, height_, cv::saturate_cast<short>(width * aspect))
                            : Lettering();
  if (set.width > 0 && set.height > 0 &&
      std::ssize(set.pixels) == std::int64_t{set.width} * set.height) {
    const cv::Size size(std::clamp(cvRound(set.width / aspect), 1, kMaxFrameSide), set.height);
    cv::resize(cv::Mat1b(set.pixels).reshape(1, set.height), lettering_, size, 0, 0,
               cv::INTER_AREA);
  } else {
    lettering_ = letter(text_, height_, aspect, width);
  }
  const cv::Size size = lettering_.size() + padding;
  const cv::Point last(frame_size_ - size);
  const cv::Point corner = room_.tl() + cv::Point((room_.size() - size) / 2);
  plate_ = {};
  if (lettering_.empty() || last.x < 0 || last.y < 0) return;
  plate_ = {{std::clamp(corner.x, 0, last.x), std::clamp(corner.y, 0, last.y)}, size};
}

}  // namespace mazesolve
