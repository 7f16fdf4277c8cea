// Follows a ball or a robot that carries no mark, by how it differs from the floor. All in map
// pixels, unless it says otherwise.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "map/posed_frame.hpp"
#include "model/floor.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// What a thing looks like, on whichever map.
struct Likeness {
  cv::Vec2f tint;      ///< its mean U and V less the floor's
  float contrast = 0;  ///< its mean distance in luma from the floor, as a share of the floor's
  float radius = 0;    ///< frame pixels
  cv::Point2f place;   ///< in the frame, where it was last seen
};

/// Of the thing at or beside `point` of `floor`, if there is one.
std::optional<Likeness> likeness_at(const PosedFrame& posed, const Floor& floor, cv::Point2f point);

class ThingFollower {
 public:
  /// It is first looked for `near` a point.
  ThingFollower(const Likeness& likeness, cv::Point2f near) : likeness_(likeness), centre_(near) {}

  /// Looks round where its motion leads. If it is not there, it looks within all of the floor's
  /// outline now and then, and at once if the sheet `was_away`. `backdrop` is the map without it,
  /// or empty.
  void follow(const PosedFrame& posed, const Floor& floor, const SheetPicture& backdrop,
              bool was_away);
  /// Moves it to another map.
  void carry(const Mapping& to_new_map);

  /// Where it was last seen, if it has been.
  [[nodiscard]] std::optional<cv::Point2f> centre() const {
    return radius_ > 0 ? std::optional(centre_) : std::nullopt;
  }
  [[nodiscard]] float radius() const { return radius_; }
  /// Looks in a row that have not found it.
  [[nodiscard]] int missed() const { return missed_; }

 private:
  Likeness likeness_;
  cv::Point2f centre_;
  cv::Point2f motion_;  ///< between the last two looks
  float radius_ = 0;
  int missed_ = 0;
};

}  // namespace mazesolve
