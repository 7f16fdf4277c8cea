// A touch screen of any size: an X server without hardware, whose input driver takes its events
// from a socket. Programs get them through XInput 2, as they would from a real one.
#pragma once

#include <gio/gio.h>

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "examples/program.hpp"

namespace mazesolve::test {

enum class Hand { kFinger, kMouse };

/// Keeps its files in the current folder, and sets DISPLAY.
class Screen {
 public:
  Screen(cv::Size size, Hand hand);
  ~Screen();
  Screen(const Screen&) = delete;

  /// RGB.
  [[nodiscard]] cv::Mat3b picture() const;
  void tap(cv::Point point) { drag({point}); }
  /// Presses at the first point, and lets go at the last.
  void drag(const std::vector<cv::Point>& points);

 private:
  void touch(int type, cv::Point point);
  template <typename Event>
  void send(const Event& event);
  template <typename Response>
  void await();

  cv::Size size_;
  Hand hand_;
  std::optional<Program> server_;
  GSocketConnection* driver_ = nullptr;
  unsigned touches_ = 0;
};

}  // namespace mazesolve::test
