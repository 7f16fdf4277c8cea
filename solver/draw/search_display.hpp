// Shows a search's trace as far as it has been revealed.
#pragma once

#include <array>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "draw/canvas.hpp"
#include "draw/scene.hpp"
#include "draw/viewport.hpp"

namespace mazesolve {

class SearchDisplay {
 public:
  /// The explored area and its frontier. `scene` has a trace.
  void draw_area(Canvas& canvas, Viewport& viewport, const Scene& scene);
  /// The costs, where the corridors have room for them. Those on the route make way for it
  /// when the search ends. Call it after `draw_area`.
  void draw_costs(Canvas& canvas, const Pose& pose, const Scene& scene);
  /// Lets go of the trace and its pictures.
  void clear() {
    if (trace_) *this = {};
  }

 private:
  struct Layer {
    cv::Mat1b mask;  ///< of the map
    cv::Rect area;   ///< outside which the mask is 0
  };
  struct Label {
    cv::Point at;  ///< map pixels
    bool on_route = false;
    cv::Mat1b lettering{};
  };

  void reveal(const Scene& scene);
  void choose_labels(const Scene& scene);

  std::shared_ptr<const Trace> trace_;
  float greatest_cost_ = 0;
  int revealed_ = 0;
  /// The search; the goal's wave, or the branch that depth first is on; the frontier.
  std::array<Layer, 3> layers_;
  std::vector<Label> labels_;
  int label_height_ = 0;  ///< frame pixels; 0 until they are chosen
  std::vector<Segment> plates_;
};

}  // namespace mazesolve
