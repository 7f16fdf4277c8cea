// The floor that routes are found on: a reading, with all that has happened since. Map pixels.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "map/posed_frame.hpp"
#include "map/scribbles.hpp"
#include "map/watch.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// What else closes a way, besides walls and obstacles.
struct Restrictions {
  float clearance = 0;  ///< to keep from the walls' edges
  bool block_unseen = false;
};

/// What may close a way, besides walls that are seen and sure.
enum class Hindrance {
  kCovers,  ///< over floor that was seen before, with `Restrictions::block_unseen`
  kObstacles,
  kNeverSeen,
  kUnsureWalls,
  kClearance,
};

class SheetMap {
 public:
  SheetMap(Reading reading, Scribbles scribbles);

  /// As it was read.
  [[nodiscard]] const Reading& reading() const { return reading_; }
  /// With the edits since.
  [[nodiscard]] const SheetPicture& picture() const;
  /// Null until the first `inspect`, so that a single picture does not pay for it.
  [[nodiscard]] const Watch* watch() const { return watch_ ? &*watch_ : nullptr; }
  [[nodiscard]] const Scribbles& scribbles() const { return scribbles_; }
  [[nodiscard]] bool is_unseen(cv::Point2f point) const;

  /// See `Watch::inspect`.
  Findings inspect(const PosedFrame& posed, bool all, const Bodies& bodies = {});
  void draw_wall(cv::Point2f from, cv::Point2f to);
  void erase_wall(cv::Point2f from, cv::Point2f to);

  /// Brings `floor` up to date with all of the above, and returns the areas in which it changed.
  std::vector<cv::Rect> update_floor(const Restrictions& restrictions);
  /// A floor is never written to once it has been returned: a change makes a new one.
  [[nodiscard]] const std::shared_ptr<const Floor>& floor() const { return floor_; }

  /// Those that there are, in their order.
  [[nodiscard]] std::vector<Hindrance> hindrances() const;
  /// The floor as it would be without that hindrance and all before it, worked out afresh.
  [[nodiscard]] Floor floor_without(Hindrance last) const;

 private:
  [[nodiscard]] cv::Mat1b unsure() const;
  [[nodiscard]] float margin_for(float clearance) const;
  void lay_walls(Floor& floor, cv::Rect area, std::optional<Hindrance> lifted = {}) const;
  void note_unseen(bool block);

  Reading reading_;
  Scribbles scribbles_;
  std::optional<Watch> watch_;
  Restrictions restrictions_;
  cv::Mat1b blocked_;  ///< for each patch: `floor_` has a wall there because it is unseen
  std::vector<cv::Rect> stale_;
  std::shared_ptr<const Floor> floor_;
};

}  // namespace mazesolve
