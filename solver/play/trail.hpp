// A line from the start that a player pulls along the corridors. All in map pixels.
//
// It is a string of short legs, each a shortest way, so only the router decides what is joined.
// Where it would double back, legs are taken off instead.
#pragma once

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <span>
#include <vector>

#include "model/reading.hpp"
#include "search/router.hpp"

namespace mazesolve {

/// Pitches between the places of a line that a trail is to follow.
inline constexpr float kStride = 0.35F;

class Trail {
 public:
  using Line = std::vector<cv::Point2f>;

  /// `start` is an open pixel.
  Trail(std::shared_ptr<const Floor> floor, cv::Point start);

  [[nodiscard]] cv::Point start() const { return legs_.front().end; }
  [[nodiscard]] cv::Point tip() const { return legs_.back().end; }
  [[nodiscard]] Line line() const;
  [[nodiscard]] bool crosses_wall() const;

  /// The middle of the corridor at `point`, if there is one.
  [[nodiscard]] std::optional<cv::Point> place(cv::Point2f point) const;
  /// The shortest way between two open pixels; empty if there is none.
  Line way(cv::Point from, cv::Point to);

  /// Moves the tip to `point`, if that is near and no wall is between. Returns whether it was.
  bool follow(cv::Point2f point);
  /// The same, but it may go on from an earlier part of the trail, and drop the rest.
  bool resume(cv::Point2f point);
  /// Moves the tip to the end of a `way` that begins at it.
  void extend(Line way);
  /// Moves the tip straight to an open pixel, where the router sees no such way.
  void leap(cv::Point to, bool through_wall);

  /// This trail on another floor, as far as the walls there let it go. Nothing if its start is
  /// gone.
  [[nodiscard]] std::optional<Trail> moved_to(std::shared_ptr<const Floor> floor,
                                              const Mapping& to_its_map) const;

 private:
  struct Leg {
    cv::Point end;
    Line line{};  ///< from the end of the one before
    bool is_leap = false;
    bool through_wall = false;
  };

  /// Empty unless it is short and nearly straight.
  Line direct_way(cv::Point from, cv::Point to);

  std::shared_ptr<const Floor> floor_;
  Router router_;
  std::vector<Leg> legs_;  ///< the first has no line, and ends at the start
};

}  // namespace mazesolve
