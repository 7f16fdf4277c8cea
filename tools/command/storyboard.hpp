// Directs a video that is made from a picture: the search plays, the path grows, and it stays.
#pragma once

#include <gst/gst.h>

#include <atomic>
#include <optional>

namespace mazesolve::command {

class Storyboard {
 public:
  /// Takes over `path-progress` of `solver`, whose streaming must stop before this goes. With a
  /// `duration` in seconds, the caller ends the video.
  Storyboard(GstElement* solver, std::optional<double> duration);
  Storyboard(const Storyboard&) = delete;

  /// In seconds, as far as it is known yet.
  [[nodiscard]] double length() const;
  /// Whether the last frame still showed the search at work.
  [[nodiscard]] bool is_searching() const { return searching_; }

 private:
  static GstPadProbeReturn before_frame(GstPad* pad, GstPadProbeInfo* info, gpointer storyboard);
  static GstPadProbeReturn after_frame(GstPad* pad, GstPadProbeInfo* info, gpointer storyboard);

  GstElement* solver_;
  std::optional<double> duration_;
  double last_progress_ = 1;  ///< to which the path grows
  int search_speed_ = 0;
  std::atomic<double> search_end_ = 0;  ///< seconds
  std::atomic<bool> searching_ = false;
};

}  // namespace mazesolve::command
