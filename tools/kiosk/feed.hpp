// The kiosk's pipeline, which keeps trying for as long as its camera is away.
#pragma once

#include <gtk/gtk.h>

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "common/owned.hpp"
#include "support/camera.hpp"

namespace mazesolve {

struct FeedOptions {
  std::optional<std::string> device;  ///< unset: a simulated camera
  CameraMode mode;
  bool mirror = false;
};

/// Lives on GTK's thread, and calls back on it.
class Feed {
 public:
  struct Listener {
    std::function<void(bool present)> on_camera;
    std::function<void(const GstStructure* result)> on_result;
  };

  /// Throws std::runtime_error if an element is missing.
  Feed(const FeedOptions& options, Listener listener);
  ~Feed();

  /// Call it once `widget` is in a window.
  void start();
  void stop();

  [[nodiscard]] GstElement* solver() const { return solver_; }
  /// Shows the video, and sends clicks and touches to the solver.
  [[nodiscard]] GtkWidget* widget() const { return widget_; }
  /// What is on the screen; null while the camera is away.
  [[nodiscard]] Owned<GstSample> last_frame() const;

 private:
  /// Has the streaming thread call `Handler` for each frame at that pad of the solver.
  template <auto Handler>
  void watch_frames(const char* pad_name);
  GstPadProbeReturn before_solving(GstBuffer* frame);
  GstPadProbeReturn after_solving(GstBuffer* frame) const;

  void handle(GstMessage* message);
  void check_camera();
  void lose_camera(const std::string& cause);

  Listener listener_;
  Owned<GstElement> pipeline_;
  GstElement* solver_ = nullptr;
  GstElement* sink_ = nullptr;
  GtkWidget* widget_ = nullptr;
  guint bus_watch_ = 0;
  guint timer_ = 0;
  bool playing_ = false;
  std::atomic<int> silent_seconds_ = 0;  ///< since the last frame
  std::atomic<guint> heard_of_ = 0;      ///< the last maze that the listener was told of
  guint drawn_for_ = 0;                  ///< the same, when the streaming thread began its frame
  std::string last_cause_;               ///< so that an hour without a camera logs one line
};

}  // namespace mazesolve
