// A user who does anything that the element's interface allows.
#pragma once

#include <gst/gst.h>

#include <opencv2/core.hpp>

namespace mazesolve::test {

class Monkey {
 public:
  Monkey(GstElement* element, cv::Size frame, unsigned seed)
      : element_(element), frame_(frame), random_(seed + 1) {}

  /// Sets a property, emits a signal or moves a pointer.
  void act();

 private:
  void set_property();
  void fill_array(GValue* array, GType type);
  void emit_signal();
  void use_pointer();
  /// Mostly from 0 to `usual`, but now and then extreme, or just outside.
  double number(double usual, double least, double most);
  int coordinate(int side) { return static_cast<int>(number(side, G_MININT, G_MAXINT)); }

  GstElement* element_;
  cv::Size frame_;
  cv::RNG random_;
};

}  // namespace mazesolve::test
