#include <cmath>
#include <optional>
#include <stdexcept>
#include <string>

#include "image/lens.hpp"
#include "image/usable.hpp"
#include "lock/fixed_view.hpp"
#include "lock/frame_maze.hpp"
#include "lock/lock_manager.hpp"
#include "mazesolve/mazesolve.hpp"
#include "report/report.hpp"
#include "robot/follow_target.hpp"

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
      expect_jump();
      return reporter.report_nothing(size, Reason::kBadSettings);
    }
    if (settings.detect == Detect::kFrame) {
      forget_locks();
      lens_.reset();
      if (!frame_maze_ || !frame_maze_->fits(frame)) frame_maze_.emplace(++last_id_, frame);
      return reporter.report(frame_maze_->solve(frame, settings), size, settings, timing.elapsed);
    }
    frame_maze_.reset();
    fit_lens(settings.calibration, size);
    if (!lens_) return solve(frame, settings, timing);
    Image through_lens = frame;
    through_lens.lens = &lens_->lens;
    through_lens.pixel_aspect = 1;  // the focal lengths have it
    return solve(through_lens, to_ideal(settings), timing);
  }

  [[nodiscard]] Point to_ideal(Point point) const {
    if (!lens_) return point;
    const cv::Point2d ideal = lens_->lens.to_ideal(bounded(point));
    return {ideal.x, ideal.y};
  }

  void expect_jump() {
    locks_.expect_jump();
    if (LockedMaze* fixed = fixed_view_.in_view()) fixed->expect_jump(false);
  }

  void pick_maze(Point point) { locks_.pick_maze(bounded(point)); }

  /// The one in the last frame, or null.
  Maze* maze() {
    if (frame_maze_) return &*frame_maze_;
    return fixed_view_.in_view() != nullptr ? fixed_view_.in_view() : locks_.in_view();
  }

  void clear_trails() {
    locks_.clear_trails();
    if (Maze* in_view = maze()) in_view->clear_trail();
  }

  void reset() {
    forget_locks();
    frame_maze_.reset();
    reporter.restart_search();
  }

  Reporter reporter;

 private:
  struct FittedLens {
    Calibration calibration;
    cv::Size frame;
    Lens lens;
  };

  const Result& solve(const Image& frame, const Settings& settings, Timing timing) {
    const cv::Size size(frame.width, frame.height);
    if (is_fixed_ != settings.fixed_corners.has_value()) forget_locks();
    is_fixed_ = settings.fixed_corners.has_value();
    LockedMaze* const maze = is_fixed_ ? &fixed_view_.look(frame, settings, last_id_)
                                       : locks_.look(frame, settings, timing, last_id_);
    target_.update(frame, settings, maze != nullptr);
    if (maze == nullptr) return reporter.report_nothing(size);
    return reporter.report(maze->solve(frame, settings, target_.likeness), size, settings,
                           timing.elapsed);
  }

  void fit_lens(const std::optional<Calibration>& calibration, cv::Size frame) {
    if (lens_ ? calibration == lens_->calibration && frame == lens_->frame : !calibration) return;
    forget_locks();  // a search that has begun borrows the lens
    lens_.reset();
    if (calibration) lens_.emplace(*calibration, frame, Lens(*calibration, frame));
  }

  [[nodiscard]] Settings to_ideal(Settings settings) const {
    const auto ideal = [this](Point point) { return to_ideal(point); };
    settings.start = settings.start.transform(ideal);
    settings.goal = settings.goal.transform(ideal);
    if (settings.fixed_corners) {
      for (Point& corner : *settings.fixed_corners) corner = ideal(corner);
      if (const std::string_view fault = conflict(settings); !fault.empty()) {
        throw std::invalid_argument("with this calibration, " + std::string(fault));
      }
    }
    return settings;
  }

  void forget_locks() {
    locks_ = {};
    fixed_view_ = {};
    target_ = {};
  }

  std::optional<FittedLens> lens_;
  LockManager locks_;
  FixedView fixed_view_;
  bool is_fixed_ = false;
  FollowTarget target_;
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

void Solver::pick_maze(Point point) {
  if (is_finite(point)) session_->pick_maze(point);
}

void Solver::pick_end(Point point, bool overrule) {
  if (!is_finite(point)) return;
  if (Maze* maze = session_->maze()) maze->pick_end(session_->to_ideal(point), overrule);
}

void Solver::add_wall(Point from, Point to) {
  if (!is_finite(from) || !is_finite(to)) return;
  if (Maze* maze = session_->maze())
    maze->add_wall(session_->to_ideal(from), session_->to_ideal(to));
}

void Solver::erase_wall(Point from, Point to) {
  if (!is_finite(from) || !is_finite(to)) return;
  if (Maze* maze = session_->maze())
    maze->erase_wall(session_->to_ideal(from), session_->to_ideal(to));
}

void Solver::trace(Point from, Point to) {
  if (!is_finite(from) || !is_finite(to)) return;
  if (Maze* maze = session_->maze()) maze->trace(session_->to_ideal(from), session_->to_ideal(to));
}

void Solver::clear_trail() {
  session_->clear_trails();
}

void Solver::reset() {
  session_->reset();
}

void Solver::expect_jump() {
  session_->expect_jump();
}

void Solver::step() {
  session_->reporter.step();
}

void Solver::restart_search() {
  session_->reporter.restart_search();
}

}  // namespace mazesolve
