// The streaming thread's work: solve a buffer's frame, draw on it and report.
#pragma once

#include <gst/video/gstvideofilter.h>

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "common/path_color.hpp"
#include "mazesolve/mazesolve.hpp"
#include "solve/controls.hpp"
#include "solve/log.hpp"

namespace mazesolve {

/// A point given in frame pixels, which keeps its place in the picture when the size changes.
class GivenPoint {
 public:
  std::optional<Point> in(const Image& frame, const std::optional<Point>& given);

 private:
  std::optional<Point> given_;
  Point frame_size_;  ///< when `given_` was first used
};

/// Used under the sink pad's stream lock, or while the element is stopped.
class Stream {
 public:
  explicit Stream(GstVideoFilter* filter);

  /// `buffer` is writable, though its pixels may be shared: they are copied only to be drawn on.
  /// A frame that cannot be processed passes with a warning, as one that shows no maze.
  void process(GstBuffer* buffer, const Request& request, Timing timing);

  /// The next frame is a first, and its result is posted.
  void restart();
  /// Frames were skipped.
  void expect_jump() { solver_.expect_jump(); }

 private:
  void warn_of_nonsense(const Request& request);
  void forget_maze();
  void obey(const Command& command);
  const Result& solve(GstBuffer* buffer, const Settings& asked, Timing timing);
  void draw(GstBuffer* buffer, const Result& result, const Options& options);
  void report(GstBuffer* buffer, const Result& result, const Options& options);
  void give_up(GstBuffer* buffer, const Options& options, const std::exception& cause);

  GstVideoFilter* filter_;
  Log log_;
  PathColorCheck check_color_;
  Solver solver_;
  Painter painter_;
  GivenPoint start_, goal_;
  std::array<GivenPoint, 4> corners_;
  Point frame_size_;      ///< of the last frame
  bool fresh_ = true;     ///< the solver has seen no frame since its reset
  bool painted_ = false;  ///< the last frame went through `painter_`
  bool failing_ = false;  ///< the last frame could not be processed
  std::string conflict_;  ///< the one last warned of
  /// The state, the maze and route ids, and the trail's state and progress.
  std::optional<std::tuple<State, unsigned, unsigned, TrailState, double>> posted_;
};

}  // namespace mazesolve
