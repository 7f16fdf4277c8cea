#include "draw/pen.hpp"

#include <cmath>

namespace mazesolve {

void Pen::begin(const Pose& pose, cv::Point2f middle) {
  constexpr float kLongestPiece = 48;  // frame pixels over which bent paper is as good as flat
  pose_ = &pose;
  middle_ = middle;
  pieces_per_pixel_ = pose.scale_at(middle) / kLongestPiece;
  points_.clear();
  strengths_.clear();
}

// Makes the stops on the way to a point, so that the line has more than this many `pieces`.
void Pen::divide(cv::Point2f to, float pieces, float strength) {
  constexpr int kMostPieces = 256;  // however near the camera the line comes
  const int count = pieces < kMostPieces ? static_cast<int>(pieces) + 1 : kMostPieces;
  const cv::Point2f from = points_.back();
  for (int piece = 1; piece < count; ++piece) {
    stop_at(from + (to - from) * (static_cast<float>(piece) / static_cast<float>(count)), strength);
  }
}

std::span<const Segment> Pen::segments() {
  const auto depth = [&homography = pose_->homography](cv::Point2f point) {
    return homography(2, 0) * point.x + homography(2, 1) * point.y + homography(2, 2);
  };
  const double facing = depth(middle_);
  for (cv::Point2f& point : points_) {
    if (!(depth(point) * facing > 0)) point = {NAN, NAN};
  }
  pose_->move_to_frame(points_);
  segments_.clear();
  for (std::size_t i = 1; i < points_.size(); ++i) {
    if (strengths_[i] > 0) segments_.push_back({points_[i - 1], points_[i], strengths_[i]});
  }
  return segments_;
}

}  // namespace mazesolve
