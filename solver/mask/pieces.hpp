// The connected pieces of a mask in which some distant pixels are joined.
#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "mask/blobs.hpp"
#include "mask/link.hpp"

namespace mazesolve {

/// A piece is made of blobs that join at their sides, and has the number of one of them.
class Pieces {
 public:
  Pieces(const cv::Mat1b& mask, std::span<const Link> links);

  /// Joins two more pixels. Returns whether they were in different pieces.
  bool join(const Link& link);

  [[nodiscard]] const Blobs& blobs() const { return blobs_; }
  /// The piece that has that blob or pixel, or `Blobs::kNone`.
  [[nodiscard]] int of(int blob) const;
  [[nodiscard]] int at(cv::Point pixel) const { return of(blobs_.at(pixel)); }
  [[nodiscard]] bool joins(const Link& ends) const {
    return at(ends[0]) != Blobs::kNone && at(ends[0]) == at(ends[1]);
  }

  [[nodiscard]] int area(int piece) const { return nodes_[piece].area; }
  [[nodiscard]] int loops(int piece) const { return nodes_[piece].loops; }
  /// Of the largest piece; 0 if there is none.
  [[nodiscard]] int greatest_area() const;

 private:
  struct Node {
    int parent;
    int area, loops;  ///< with those of its descendants
  };

  Blobs blobs_;
  std::vector<Node> nodes_;  ///< for each blob
};

}  // namespace mazesolve
