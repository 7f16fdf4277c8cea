// The connected pieces of a mask.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "mask/runs.hpp"

namespace mazesolve {

struct Blob {
  cv::Rect box;
  int area = 0;
  float length = 0;  ///< half its perimeter, which for a stroke is its length
  int holes = 0;
  cv::Point2f centre;

  [[nodiscard]] float extent() const { return static_cast<float>(std::max(box.width, box.height)); }
};

/// They are numbered in the reading order of their first pixels.
class Blobs {
 public:
  /// Walls join at corners; the floor between them does not.
  enum class Joining { kSides, kCorners };
  static constexpr int kNone = -1;

  Blobs(Runs runs, Joining joining);
  Blobs(const cv::Mat1b& mask, Joining joining) : Blobs(Runs(mask), joining) {}

  [[nodiscard]] int size() const { return static_cast<int>(blobs_.size()); }
  [[nodiscard]] cv::Size mask_size() const { return by_row_.mask_size; }
  const Blob& operator[](int blob) const { return blobs_[blob]; }
  [[nodiscard]] auto begin() const { return blobs_.begin(); }
  [[nodiscard]] auto end() const { return blobs_.end(); }

  /// From top to bottom.
  [[nodiscard]] std::span<const Run> runs(int blob) const {
    return {by_blob_.data() + blob_starts_[blob], by_blob_.data() + blob_starts_[blob + 1]};
  }
  /// The blob that has `pixel`, or `kNone`.
  [[nodiscard]] int at(cv::Point pixel) const;
  /// The blob with the most pixels, or `kNone`.
  [[nodiscard]] int largest() const;
  [[nodiscard]] cv::Rect box(std::span<const int> blobs) const;
  /// The convex hull of these blobs' pixel centres, and of any other `points`.
  [[nodiscard]] std::vector<cv::Point> hull(std::span<const int> blobs,
                                            std::vector<cv::Point> points = {}) const;
  void paint(int blob, cv::Mat1b& canvas, uchar value) const {
    mazesolve::paint(runs(blob), canvas, value);
  }

 private:
  Runs by_row_;
  std::vector<int> owners_;  ///< the blob of each of those runs
  std::vector<Blob> blobs_;
  std::vector<Run> by_blob_;
  std::vector<int> blob_starts_;
};

}  // namespace mazesolve
