// The network's labels for one maze, which can be asked for on any map.
#pragma once

#include <optional>
#include <vector>

#include "model/candidate.hpp"
#include "model/labels.hpp"
#include "model/task.hpp"
#include "read/rectify.hpp"

namespace mazesolve {

/// A patch in which a label is likely, in map pixels.
struct Spot {
  cv::Point2f centre;
  float radius = 0;       ///< of a disc with its area
  float reach = 0;        ///< from the centre to its furthest part
  float probability = 0;  ///< the greatest in it
};

class SheetLabels {
 public:
  /// `labels` are of a picture with `layout`, in which the maze that is meant is the one that has
  /// most of `candidate`. All others are dropped.
  SheetLabels(Labels labels, const MapLayout& layout, const Candidate& candidate);

  /// The maze as its walls show it, in frame pixels; nothing if there are none.
  [[nodiscard]] const std::optional<Candidate>& maze() const { return maze_; }
  /// Whether the maze runs off the picture that was labelled.
  [[nodiscard]] bool is_cut() const { return cut_; }
  [[nodiscard]] const MapLayout& layout() const { return layout_; }

  /// One label for each pixel of `map`.
  [[nodiscard]] cv::Mat1b on(const MapLayout& map, Label label) const;
  /// The probability that ink on `map` is that of a mark, an attempt or a thing.
  [[nodiscard]] cv::Mat1b other_ink(const MapLayout& map) const;
  /// Makes `others`, which have that `layout`, the mean of themselves and these. They count
  /// for `weight`, from 0 to 1.
  void average_into(Labels& others, const MapLayout& layout, double weight) const;
  /// The patches of a label that lie on `map`, the likeliest first.
  [[nodiscard]] std::vector<Spot> spots(const MapLayout& map, Label label) const;
  /// The area of the maze over which a label has more than that `probability`, in square pitches.
  [[nodiscard]] float cells_of(Label label, double probability) const;

 private:
  [[nodiscard]] cv::Matx33d samples_to(const MapLayout& map) const;

  Labels labels_;
  float pitch_ = 0;  ///< in the pixels that were labelled
  MapLayout layout_;
  std::optional<Candidate> maze_;
  bool cut_ = false;
};

}  // namespace mazesolve
