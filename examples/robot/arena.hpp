// A simulated arena with a robot in it. Replace this file with a camera and motors.
#pragma once

#include <gst/gst.h>

#include <complex>
#include <cstdio>
#include <initializer_list>

/// Millimetres: x is the real part, and y, which runs down, the imaginary one.
using Vector = std::complex<double>;

class Arena {
 public:
  /// The camera above it. The robot is the green mark.
  static constexpr const char* kCamera =
      "mazetestsrc name=camera seed=15 cells=8 loops=0.1 ends=marks"
      " ! video/x-raw,width=640,height=480,framerate=30/1";
  static constexpr int kSide = 1600;
  static constexpr double kRobotRadius = 56;
  /// A wall that goes up across the robot's route once it has set out.
  static constexpr Vector kWallFrom{400, 1200};
  static constexpr Vector kWallTo{600, 1200};

  /// `camera` is borrowed.
  explicit Arena(GstElement* camera) : camera_(camera) { show("start-mark", {position_}); }

  /// The wheels slip and pull to one side, so that only the camera knows where the robot gets to.
  void drive(Vector wanted) {
    constexpr double kGrip = 0.9;
    constexpr double kPull = 0.1;           // radians
    constexpr double kWallGoesUpAt = 1100;  // millimetres driven
    position_ += wanted * std::polar(kGrip, kPull);
    driven_ += std::abs(wanted);
    show("start-mark", {position_});
    if (driven_ > kWallGoesUpAt) show("walls", {kWallFrom, kWallTo});
    std::printf("at %.0f %.0f\n", position_.real(), position_.imag());
  }

 private:
  void show(const char* property, std::initializer_list<Vector> points) const {
    GValue array = G_VALUE_INIT;
    gst_value_array_init(&array, 0);
    for (const Vector point : points) {
      for (const double millimetres : {point.real(), point.imag()}) {
        GValue number = G_VALUE_INIT;
        g_value_set_double(g_value_init(&number, G_TYPE_DOUBLE), millimetres / kSide);
        gst_value_array_append_and_take_value(&array, &number);
      }
    }
    g_object_set_property(G_OBJECT(camera_), property, &array);
    g_value_unset(&array);
  }

  GstElement* camera_;
  Vector position_{900, 100};
  double driven_ = 0;
};
