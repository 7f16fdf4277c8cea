// Somebody in front of the kiosk, who knows only what is on its screen.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "examples/kiosk/screen.hpp"

namespace mazesolve::test {

/// Starts the kiosk in the current folder, with a style sheet that gives each control and each
/// prompt a colour of its own. So no font or layout is relied on. It must end without complaint.
class Visitor {
 public:
  /// `keys` go into the key file's first group, and may open another.
  explicit Visitor(const std::string& keys, const Words& options = {}, cv::Size size = {800, 480},
                   Hand hand = Hand::kFinger);
  ~Visitor();

  // Names are those of the style sheet.

  /// Empty if it is not shown.
  [[nodiscard]] cv::Rect place_of(const std::string& name) const;
  void wait_for(const std::string& name) const;
  /// It comes a frame or two after the prompt, and takes no touch until then.
  void wait_for_video() const;
  void press(const std::string& name);

  /// What is on the stage, in RGB.
  [[nodiscard]] cv::Mat3b stage() const;
  [[nodiscard]] bool sees_path() const;
  /// The way through the maze on the stage, from its green end, in the screen's pixels.
  [[nodiscard]] std::vector<cv::Point> find_way() const;

  Screen screen;
  std::optional<Program> kiosk;
};

}  // namespace mazesolve::test
