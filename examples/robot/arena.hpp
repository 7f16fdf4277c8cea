// A simulated arena with a two-wheeled robot in it. Replace this file with a camera and motors.
#pragma once

#include <gst/gst.h>

#include <complex>
#include <cstdio>
#include <initializer_list>
#include <numbers>

/// Millimetres: x is the real part, and y, which runs down, the imaginary one.
using Vector = std::complex<double>;

inline constexpr double kDegree = std::numbers::pi / 180;  // radians

class Arena {
 public:
  /// The camera above it. The goal is the red disc.
  static constexpr const char* kCamera =
      "mazetestsrc name=camera scene=tripod seed=3 cells=6 loops=0.1 robot=true robot-marker=7"
      " ! video/x-raw,width=960,height=720,framerate=30/1";
  static constexpr int kMarker = 7;
  // Millimetres.
  static constexpr int kSide = 1800;  ///< between the middles of the outer walls
  static constexpr int kWallWidth = 33;
  static constexpr double kRobotRadius = 90;
  static constexpr double kWheelTrack = 147;
  static constexpr Vector kStart{750, 150};
  /// A wall that goes up across the robot's route once it has set out.
  static constexpr Vector kWallFrom{600, 900};
  static constexpr Vector kWallTo{900, 900};

  /// `camera` is borrowed.
  explicit Arena(GstElement* camera) : camera_(camera) { show_robot(); }

  /// Turns each wheel by so many millimetres. They slip, and one more than the other, so that only
  /// the camera knows where the robot gets to.
  void drive(double left, double right) {
    constexpr double kLeftGrip = 0.95;
    constexpr double kRightGrip = 0.85;
    constexpr double kWallGoesUpAt = 600;  // millimetres driven
    const double forward = (kLeftGrip * left + kRightGrip * right) / 2;
    const double turn = (kLeftGrip * left - kRightGrip * right) / kWheelTrack;
    position_ += forward * std::polar(1.0, heading_ + turn / 2);
    heading_ = std::remainder(heading_ + turn, 2 * std::numbers::pi);
    driven_ += forward;
    show_robot();
    if (driven_ > kWallGoesUpAt) show("walls", {kWallFrom, kWallTo});
    std::printf("at %.0f %.0f facing %.0f\n", position_.real(), position_.imag(),
                heading_ / kDegree);
  }

 private:
  void show_robot() const {
    show("start-mark", {position_});
    g_object_set(camera_, "robot-heading", heading_ / kDegree, nullptr);
  }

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
  Vector position_ = kStart;
  double heading_ = -90 * kDegree;  ///< clockwise from the x axis
  double driven_ = 0;
};
