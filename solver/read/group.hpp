// Decides which strokes belong to one drawing.
#pragma once

#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "mask/blobs.hpp"

namespace mazesolve {

/// Blobs of ink that are taken as one maze's walls. Lengths are in the pixels of their mask.
struct Group {
  std::vector<int> members;  ///< in ascending order
  std::vector<cv::Point> hull;
  float length = 0;  ///< of all its strokes
  int area = 0;      ///< of their ink
  int holes = 0;
  float pitch = 0;

  /// Takes `more` blobs, which are in ascending order.
  void add(const Blobs& blobs, std::span<const int> more);
  [[nodiscard]] bool has(int blob) const;
  [[nodiscard]] float wall_width() const { return static_cast<float>(area) / length; }
};

/// Makes groups of the strokes in one mask, which must outlive it.
class Gatherer {
 public:
  explicit Gatherer(const Blobs& blobs);

  /// `group` with `more`, and the long strokes that lie among them or interlock with them.
  [[nodiscard]] Group gather(Group group, std::span<const int> more) const;

  /// The long strokes of like width that run alongside `group` or round it. They may be more of the
  /// maze, or a frame, or the desk.
  [[nodiscard]] std::vector<int> neighbours(const Group& group) const;

 private:
  template <typename Accept>
  std::vector<int> others(const Group& group, Accept accept) const;

  const Blobs& blobs_;
  std::vector<int> notable_;  ///< all of them, but for the specks of a texture
};

/// The blobs of at least `length` that have `part` of their ink within a convex `hull`.
std::vector<int> strokes_within(const Blobs& blobs, const std::vector<cv::Point>& hull,
                                float length, float part);

}  // namespace mazesolve
