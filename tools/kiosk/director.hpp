// Tells a solver what to draw, and what a finger does.
#pragma once

#include <gst/gst.h>

#include <map>
#include <string>
#include <vector>

#include "kiosk/key_file.hpp"
#include "kiosk/visit.hpp"

namespace mazesolve::kiosk {

class Director {
 public:
  /// Sets `properties` on `solver`. One that a control changes returns to that value afterwards.
  Director(GstElement* solver, const std::vector<Entry>& properties);

  /// For the video that is on the stage.
  void follow(const Visit& visit, int search_speed);
  /// For the one that is not.
  void rest();

  [[nodiscard]] int usual_search_speed() const;

 private:
  using Values = std::map<std::string, std::string>;

  /// With the resting values for whatever `values` lacks.
  void apply(Values values);

  GstElement* solver_;
  Values resting_, applied_;
};

}  // namespace mazesolve::kiosk
