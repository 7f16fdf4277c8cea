// Shows the video, in such a way that losing the display harms nothing else.
#pragma once

#include <gst/gst.h>

namespace mazesolve::command {

/// A bin in `pipeline`. It is never stopped, as that would wait on a display that may be gone, so
/// the process must end with `std::_Exit`.
class Window {
 public:
  /// Throws std::runtime_error if an element is missing.
  Window(GstElement* pipeline, GstElement* video);

  /// From now on, it shows frames as they come, and skips them rather than hold them up.
  void make_preview();
  /// Whether the display has gone, or has destroyed the window.
  [[nodiscard]] static bool is_lost();
  /// Takes it out of the pipeline, which can then be stopped.
  void detach();

  [[nodiscard]] GstElement* bin() const { return bin_; }

 private:
  GstElement* bin_;
  GstElement* queue_ = nullptr;
  GstElement* sink_ = nullptr;
  bool is_preview_ = false;
};

}  // namespace mazesolve::command
