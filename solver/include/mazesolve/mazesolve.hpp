// Finds, follows and solves a maze in a stream of frames, and draws the way through.
//
//     mazesolve::Solver solver;
//     mazesolve::Painter painter;
//     for (const mazesolve::Image& frame : frames) painter.draw(frame, solver.process(frame));
//
// Use each object from one thread at a time. Separate objects share nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "mazesolve/calibration.hpp"
#include "mazesolve/image.hpp"
#include "mazesolve/result.hpp"
#include "mazesolve/settings.hpp"
#include "mazesolve/wall_map.hpp"

namespace mazesolve {

/// Where a frame stands in its stream.
struct Timing {
  double elapsed = 1.0 / 30;  ///< seconds of stream time since the frame before
  bool late = false;  ///< a live stream is behind: do the least that keeps the path in place
};

/// Why `settings` make no sense together, in English; empty when they do.
MAZESOLVE_API std::string_view conflict(const Settings& settings);

class MAZESOLVE_API Solver {
 public:
  Solver();
  ~Solver();
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;

  /// The first frame gets the full effort; later ones a budget counted in work, so the same frames
  /// give the same results. The result stands until the next call.
  /// Throws std::invalid_argument for an image without pixels, outside the size limits, with a
  /// senseless layout or of another shape than `Settings::calibration` is for.
  const Result& process(const Image& frame, const Settings& settings = {}, Timing timing = {});

  // Points are in the pixels of the last frame; the effect shows in the next result.

  /// Of several mazes in view, turns to the one at `point`. Not with `Settings::calibration`.
  void pick_maze(Point point);
  /// A click: the first sets the start, the next the goal. Unless `overrule` is set, it is ignored
  /// on a maze that shows its own ends.
  void pick_end(Point point, bool overrule);
  void add_wall(Point from, Point to);
  void erase_wall(Point from, Point to);
  /// A finger's move, which the trail's tip follows while it is near and no wall is between. Equal
  /// points are a touch, which may also take up an earlier part of the trail.
  void trace(Point from, Point to);
  void clear_trail();

  /// Forgets the sheet, the ends pinned to it and the walls drawn on it. The next frame is a first.
  void reset();
  /// Frames were skipped: the next one may show anything.
  void expect_jump();

  /// Reveals more of a search that waits (`Settings::search_speed` of -1).
  void step();
  /// Plays the search again from its first step.
  void restart_search();

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

/// Every maze of one picture, row by row from the top left, with a `maze_id` that counts from 1.
/// A maze that is alone gets the result that `Solver` gives it.
/// Throws std::invalid_argument as `Solver::process` does, and for a `conflict_with_all`.
MAZESOLVE_API std::vector<Result> solve_all(const Image& picture, const Settings& settings = {});
/// As `conflict`, and also for settings that single out one maze, such as `start`.
MAZESOLVE_API std::string_view conflict_with_all(const Settings& settings);
/// Text as a picture: rows from the top, of coverage from 0 to 255.
struct Lettering {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

/// Letters a `hint`, in any language, with capitals of `height` pixels and in lines of up to
/// `width`. If it gives no pixels, the hint is lettered in English with the built-in font.
using Typesetter = std::function<Lettering(std::string_view hint, int height, int width)>;

class MAZESOLVE_API Painter {
 public:
  Painter();
  ~Painter();
  Painter(Painter&&) noexcept;
  Painter& operator=(Painter&&) noexcept;

  /// Draws `result` into the frame that it came from. A frame with no maze is left untouched,
  /// unless the view is an overlay. Throws as `Solver::process` does.
  void draw(const Image& frame, const Result& result, const Style& style = {});

  /// For the captions from now on.
  void set_typesetter(Typesetter typesetter);

  /// The input pixel shown at `point` of the frame last drawn; they differ in a rectified view.
  [[nodiscard]] Point to_input(Point point) const;

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace mazesolve
