// Shows the video, in such a way that losing the display harms nothing else.
#pragma once

#include <gst/gst.h>

namespace mazesolve::command {

/// A bin in `pipeline`. It is never stopped, as that would wait on a display that may be gone, so
/// the process must end with `std::_Exit`.
class Window {
 public:
  /// A `preview` skips frames rather than hold them up. Throws std::runtime_error if an element is
  /// missing.
  Window(GstElement* pipeline, GstElement* video, bool preview);

  /// Whether the display has gone, or has destroyed the window.
  [[nodiscard]] static bool is_lost();
  /// Takes it out of the pipeline, which can then be stopped.
  void detach();

  [[nodiscard]] GstElement* bin() const { return bin_; }

 private:
  GstElement* bin_;
  GstElement* queue_ = nullptr;
};

}  // namespace mazesolve::command
