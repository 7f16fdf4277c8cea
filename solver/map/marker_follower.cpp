#include "map/marker_follower.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/sample.hpp"
#include "track/dictionaries.hpp"

namespace mazesolve {
namespace {

/// The markers in `area` of the map, sampled at every `step` pixels. See `find_markers` for `cell`.
std::vector<Marker> markers_in(const Sight& sight, cv::Rect2f area, float step,
                               MarkerDictionary dictionary, int cell) {
  const Pose view = sight.view_of(area, step);
  cv::Mat1b luma;
  sample_luma(sight.frame, view, {{}, cv::Size(area.size() / step)}, luma);
  std::vector<Marker> markers = find_markers(luma, dictionary, cell);
  for (Marker& marker : markers) {
    for (cv::Point2f& corner : marker.corners) corner = sight.pose.to_map(view.to_frame(corner));
  }
  return markers;
}

/// Along a side, with the border.
float cells_of(MarkerDictionary dictionary) {
  return static_cast<float>(info_of(dictionary).bits + 2);
}

}  // namespace

std::vector<Marker> sweep_for_markers(const Sight& sight, cv::Rect2f bounds,
                                      MarkerDictionary dictionary) {
  // Samples along the longer side. Between these it is seen with the frame's own pixels.
  constexpr float kFewest = 640;
  constexpr float kMost = 2400;
  constexpr float kBorder = 0.04F;  // of that side, for a marker that stands in an opening
  const float side = std::max(bounds.width, bounds.height);
  const cv::Point2f border(kBorder * side, kBorder * side);
  const float scale = real_scale(sight.frame, sight.pose, centre_of(bounds));
  return markers_in(sight, {bounds.tl() - border, bounds.br() + border},
                    side / std::clamp(side * scale, kFewest, kMost), dictionary, 0);
}

void MarkerFollower::follow(const Sight& sight) {
  // The sides of the two windows, in those of the marker. Turned, it fills 1.4.
  constexpr float kNear = 1.9F;
  constexpr float kWider = 4;
  std::optional<Marker> found;
  if (marker_) found = find_near(sight, *marker_, kNear);
  if (marker_ && !found) found = find_near(sight, *marker_, kWider);
  motion_ = found && missed_ == 0 ? found->centre() - marker_->centre() : cv::Point2f();
  missed_ = found ? 0 : missed_ + 1;
  if (found) marker_ = found;
}

void MarkerFollower::pick_from(std::span<const Marker> swept, const Sight& sight) {
  const auto found = std::ranges::find(swept, id_, &Marker::id);
  if (found == swept.end()) return;
  motion_ = {};
  missed_ = 0;
  marker_ = find_near(sight, *found, 2).value_or(*found);  // which places it more exactly
}

void MarkerFollower::carry(const Mapping& to_new_map) {
  motion_ = {};
  if (!marker_) return;
  for (cv::Point2f& corner : marker_->corners) corner = to_new_map(corner);
}

float MarkerFollower::radius() const {
  return length(marker_.value_or(Marker()).up()) * (0.5F + 1 / cells_of(dictionary_));
}

std::optional<Marker> MarkerFollower::find_near(const Sight& sight, const Marker& last,
                                                float sides) const {
  constexpr int kCell = 5;  // samples, however large it is in the frame
  const float side = length(last.up());
  const cv::Point2f reach(sides * side / 2, sides * side / 2);
  const cv::Point2f centre = last.centre() + motion_;
  const std::vector<Marker> markers =
      markers_in(sight, {centre - reach, centre + reach}, side / (kCell * cells_of(dictionary_)),
                 dictionary_, kCell);
  const auto found = std::ranges::find(markers, id_, &Marker::id);
  return found == markers.end() ? std::nullopt : std::optional(*found);
}

}  // namespace mazesolve
