#include <cmath>
#include <optional>

#include "image/usable.hpp"
#include "mazesolve/mazesolve.hpp"
#include "session/frame_maze.hpp"
#include "session/lookout.hpp"
#include "session/report.hpp"

namespace mazesolve {
namespace {

bool is_finite(Point point) {
  return std::isfinite(point.x) && std::isfinite(point.y);
}

}  // namespace

class Solver::Session {
 public:
  const Result& process(const Image& frame, const Settings& settings, Timing timing) {
    require_usable(frame);
    const cv::Size size(frame.width, frame.height);
    if (!conflict(settings).empty()) {
      lookout.expect_jump();
      return reporter.report_nothing(size, Reason::kBadSettings);
    }
    if (settings.detect == Detect::kFrame) {
      lookout = {};
      if (!frame_maze_ || !frame_maze_->fits(frame)) frame_maze_.emplace(++last_id_, frame);
      return reporter.report(frame_maze_->solve(frame, settings), size, settings, timing.elapsed);
    }
    frame_maze_.reset();
    LockedMaze* const maze = lookout.look(frame, settings, timing, last_id_);
    if (maze == nullptr) return reporter.report_nothing(size);
    return reporter.report(maze->solve(settings), size, settings, timing.elapsed);
  }

  /// The one in the last frame, or null.
  Maze* maze() {
    if (frame_maze_) return &*frame_maze_;
    return lookout.in_view();
  }

  void reset() {
    lookout = {};
    frame_maze_.reset();
    reporter.restart_search();
  }

  Lookout lookout;
  Reporter reporter;

 private:
  std::optional<FrameMaze> frame_maze_;
  unsigned last_id_ = 0;
};

Solver::Solver() : session_(std::make_unique<Session>()) {}
Solver::~Solver() = default;
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;

const Result& Solver::process(const Image& frame, const Settings& settings, Timing timing) {
  return session_->process(frame, settings, timing);
}

void Solver::pick_end(Point point, bool overrule) {
  if (!is_finite(point)) return;
  if (Maze* maze = session_->maze()) maze->pick_end(point, overrule);
}

void Solver::add_wall(Point from, Point to) {
  if (!is_finite(from) || !is_finite(to)) return;
  if (Maze* maze = session_->maze()) maze->add_wall(from, to);
}

void Solver::erase_wall(Point from, Point to) {
  if (!is_finite(from) || !is_finite(to)) return;
  if (Maze* maze = session_->maze()) maze->erase_wall(from, to);
}

void Solver::reset() {
  session_->reset();
}

void Solver::expect_jump() {
  session_->lookout.expect_jump();
}

void Solver::step() {
  session_->reporter.step();
}

void Solver::restart_search() {
  session_->reporter.restart_search();
}

}  // namespace mazesolve
