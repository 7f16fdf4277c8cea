// A pipeline from a source through the solver to a widget. It keeps trying while its source fails.
#pragma once

#include <gtk/gtk.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <string>

#include "common/owned.hpp"
#include "kiosk/visit.hpp"
#include "support/chain.hpp"

namespace mazesolve::kiosk {

struct Origin {
  /// Starts a chain, afresh for each attempt. It may throw std::runtime_error.
  std::move_only_function<void(Chain&)> open;
  bool is_recording = false;  ///< it is played at its own speed, over and over
};

/// Lives on GTK's thread.
class Feed {
 public:
  /// `name` is for the log and the style sheet. Throws std::runtime_error if an element is missing.
  explicit Feed(const char* name);
  ~Feed();

  /// Call it once `widget` is in a window.
  void play(Origin origin);
  void stop();

  [[nodiscard]] Sight sight() const;
  /// The solver is now set as it should be for that maze. Until then its frames are held back,
  /// since it is drawn on as the last one was, which may give its solution away.
  void admit(unsigned maze) { admitted_ = maze; }

  [[nodiscard]] GstElement* solver() const { return solver_; }
  /// Shows the video, and sends clicks and touches to the solver.
  [[nodiscard]] GtkWidget* widget() const { return widget_; }
  /// What is on the screen; null while the source is away.
  [[nodiscard]] Owned<GstSample> last_frame() const;

 private:
  /// Has the streaming thread call `Handler` for each frame at that pad of the solver.
  template <auto Handler>
  void watch_frames(const char* pad_name);
  GstPadProbeReturn before_solving(GstBuffer* frame);
  GstPadProbeReturn after_solving(GstBuffer* frame);

  void handle(GstMessage* message);
  void check_source();
  void open_source();
  void close_source();
  void lose_source(const std::string& cause);

  const char* name_;
  Origin origin_;
  Owned<GstElement> pipeline_;
  GstElement* source_ = nullptr;  ///< a bin; null between attempts
  GstElement* solver_ = nullptr;
  GstElement* sink_ = nullptr;
  GtkWidget* widget_ = nullptr;
  guint bus_watch_ = 0;
  guint timer_ = 0;
  std::string last_cause_;  ///< so that an hour without a camera logs one line

  std::atomic<int> silent_seconds_ = 0;  ///< since the last frame
  std::atomic<bool> solving_ = false;    ///< a slow machine is not the source's fault
  std::atomic<unsigned> admitted_ = 0;
  unsigned drawn_for_ = 0;    ///< `admitted_`, when the streaming thread began its frame
  mutable std::mutex mutex_;  ///< guards `sight_`
  Sight sight_;
};

}  // namespace mazesolve::kiosk
