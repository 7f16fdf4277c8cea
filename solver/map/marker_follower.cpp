#include "map/marker_follower.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/sample.hpp"
#include "track/dictionaries.hpp"

namespace mazesolve {
namespace {

/// The markers in `area` of the map, sampled at every `step` pixels. See `find_markers` for `cell`.
std::vector<Marker> markers_in(const PosedFrame& posed, cv::Rect2f area, float step,
                               MarkerDictionary dictionary, int cell) {
  const Pose view = posed.view_of(area, step);
  cv::Mat1b luma;
  sample_luma(posed.frame, view, {{}, cv::Size(area.size() / step)}, luma);
  std::vector<Marker> markers = find_markers(luma, dictionary, cell);
  for (Marker& marker : markers) {
    for (cv::Point2f& corner : marker.corners) corner = posed.pose.to_map(view.to_frame(corner));
  }
  return markers;
}

/// Along a side, with the border.
float cells_of(MarkerDictionary dictionary) {
  return static_cast<float>(info_of(dictionary).bits + 2);
}

}  // namespace

std::vector<Marker> sweep_for_markers(const PosedFrame& posed, cv::Rect2f bounds,
                                      MarkerDictionary dictionary) {
  // Samples along the longer side. Between these it is seen with the frame's own pixels.
  constexpr float kFewest = 640;
  constexpr float kMost = 2400;
  constexpr float kBorder = 0.04F;  // of that side, for a marker that stands in an opening
  const float side = std::max(bounds.width, bounds.height);
  const cv::Point2f border(kBorder * side, kBorder * side);
  const float scale = real_scale(posed.frame, posed.pose, centre_of(bounds));
  return markers_in(posed, {bounds.tl() - border, bounds.br() + border},
                    side / std::clamp(side * scale, kFewest, kMost), dictionary, 0);
}

void MarkerFollower::follow(const PosedFrame& posed) {
  // The sides of the two windows, in those of the marker. Turned, it fills 1.4.
  constexpr float kNear = 1.9F;
  constexpr float kWider = 4;
  std::optional<Marker> found;
  if (marker_) found = find_near(posed, *marker_, kNear);
  if (marker_ && !found) found = find_near(posed, *marker_, kWider);
  motion_ = found && missed_ == 0 ? found->centre() - marker_->centre() : cv::Point2f();
  missed_ = found ? 0 : missed_ + 1;
  if (found) marker_ = found;
}

void MarkerFollower::pick_from(std::span<const Marker> swept, const PosedFrame& posed) {
  const auto found = std::ranges::find(swept, id_, &Marker::id);
  if (found == swept.end()) return;
  motion_ = {};
  missed_ = 0;
  marker_ = find_near(posed, *found, 2).value_or(*found);  // which places it more exactly
}

void MarkerFollower::carry(const Mapping& to_new_map) {
  motion_ = {};
  if (!marker_) return;
  for (cv::Point2f& corner : marker_->corners) corner = to_new_map(corner);
}

float MarkerFollower::radius() const {
  return length(marker_.value_or(Marker()).up()) * (0.5F + 1 / cells_of(dictionary_));
}

std::optional<Marker> MarkerFollower::find_near(const PosedFrame& posed, const Marker& last,
                                                float sides) const {
  constexpr int kCell = 5;  // samples, however large it is in the frame
  const float side = length(last.up());
  const cv::Point2f reach(sides * side / 2, sides * side / 2);
  const cv::Point2f centre = last.centre() + motion_;
  const std::vector<Marker> markers =
      markers_in(posed, {centre - reach, centre + reach}, side / (kCell * cells_of(dictionary_)),
                 dictionary_, kCell);
  const auto found = std::ranges::find(markers, id_, &Marker::id);
  return found == markers.end() ? std::nullopt : std::optional(*found);
}

}  // namespace mazesolve
