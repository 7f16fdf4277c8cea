// The connected pieces of a mask, kept as runs so that the cost follows the edges and not the area.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace mazesolve {

/// Pixels `begin` to `end` - 1 of row `y`.
struct Run {
  int y = 0;
  int begin = 0;
  int end = 0;
  int blob = 0;
};

void paint(std::span<const Run> runs, cv::Mat1b& canvas, uchar value, cv::Point shift = {});

struct Blob {
  cv::Rect box;
  int area = 0;
  float length = 0;  ///< half its perimeter, which for a stroke is its length
  int holes = 0;
  cv::Point2f centre;

  [[nodiscard]] float stroke_width() const { return static_cast<float>(area) / length; }
  [[nodiscard]] float extent() const { return static_cast<float>(std::max(box.width, box.height)); }
};

class Blobs {
 public:
  /// Walls join at corners; the floor between them does not.
  enum class Joining { kSides, kCorners };
  static constexpr int kNone = -1;

  /// `mask` is 0 or 255.
  Blobs(const cv::Mat1b& mask, Joining joining);

  [[nodiscard]] int size() const { return static_cast<int>(blobs_.size()); }
  [[nodiscard]] cv::Size mask_size() const { return size_; }
  const Blob& operator[](int blob) const { return blobs_[blob]; }
  [[nodiscard]] auto begin() const { return blobs_.begin(); }
  [[nodiscard]] auto end() const { return blobs_.end(); }

  /// The blobs that are worth comparing with each other: all of them, but for the specks of a
  /// texture.
  [[nodiscard]] std::span<const int> notable() const { return notable_; }
  /// From top to bottom.
  [[nodiscard]] std::span<const Run> runs(int blob) const;
  /// The blob that has `pixel`, or `kNone`.
  [[nodiscard]] int at(cv::Point pixel) const;
  void sort_longest_first(std::vector<int>& blobs) const;
  [[nodiscard]] cv::Rect box(std::span<const int> blobs) const;
  /// The convex hull of these blobs' pixel centres, and of any other `points`.
  [[nodiscard]] std::vector<cv::Point> hull(std::span<const int> blobs,
                                            std::vector<cv::Point> points = {}) const;
  void paint(int blob, cv::Mat1b& canvas, uchar value) const {
    mazesolve::paint(runs(blob), canvas, value);
  }

 private:
  cv::Size size_;
  std::vector<Blob> blobs_;
  std::vector<Run> by_row_, by_blob_;
  std::vector<int> row_starts_, blob_starts_, notable_;
};

}  // namespace mazesolve
