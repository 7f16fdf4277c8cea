// Follows an ArUco or AprilTag marker over the sheet. All in map pixels.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <span>
#include <vector>

#include "map/posed_frame.hpp"
#include "model/reading.hpp"
#include "track/aruco.hpp"

namespace mazesolve {

/// All the markers within `bounds`. It takes as long as tens of tracked frames.
std::vector<Marker> sweep_for_markers(const PosedFrame& posed, cv::Rect2f bounds,
                                      MarkerDictionary dictionary);

class MarkerFollower {
 public:
  MarkerFollower(MarkerDictionary dictionary, int id) : dictionary_(dictionary), id_(id) {}

  /// Looks where its motion leads, and then a little further round.
  void follow(const PosedFrame& posed);
  /// Finds it among those of a sweep of the same frame.
  void pick_from(std::span<const Marker> swept, const PosedFrame& posed);
  /// Moves it to another map.
  void carry(const Mapping& to_new_map);

  /// Where it was last seen, if it has been.
  [[nodiscard]] const std::optional<Marker>& marker() const { return marker_; }
  /// Of the disc that fits into it and its white margin; it must have been seen.
  [[nodiscard]] float radius() const;
  /// Looks in a row that have not found it.
  [[nodiscard]] int missed() const { return missed_; }

 private:
  [[nodiscard]] std::optional<Marker> find_near(const PosedFrame& posed, const Marker& last,
                                                float sides) const;

  MarkerDictionary dictionary_;
  int id_;
  std::optional<Marker> marker_;
  cv::Point2f motion_;  ///< between the last two looks
  int missed_ = 0;
};

}  // namespace mazesolve
