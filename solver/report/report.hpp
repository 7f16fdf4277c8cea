// Puts what is known about a maze into a `Result`, frame after frame.
#pragma once

#include <memory>

#include "draw/scene.hpp"
#include "mazesolve/mazesolve.hpp"
#include "plan/plan.hpp"
#include "plan/sheet_axes.hpp"

namespace mazesolve {

class SheetMap;

/// A maze that is in view. It borrows everything.
struct Situation {
  unsigned maze_id;
  const Pose& pose;
  cv::Rect2f bounds;
  const SheetAxes& axes;
  const Plan& plan;
  const std::shared_ptr<const Floor>& floor;
  const std::shared_ptr<const Route>& drawn_walls;
  const SheetMap* map = nullptr;    ///< null when the frame is the maze, whose path stays as found
  Reason withheld = Reason::kNone;  ///< otherwise the plan's route must not be shown yet
  /// The start as it was given or seen, which a clearance may keep the route away from.
  std::optional<cv::Point2f> exact_start{};
  std::optional<double> heading{};
  Play play{};
};

class Reporter {
 public:
  const Result& report(const Situation& situation, cv::Size frame, const Settings& settings,
                       double elapsed);
  /// With a `reason` the state is unclear; without one, searching.
  const Result& report_nothing(cv::Size frame, Reason reason = Reason::kNone);

  /// See `Solver`.
  void step();
  void restart_search();

 private:
  void identify_route(const Situation& situation);
  void measure_route(const Situation& situation);
  void list_waypoints(const Situation& situation);
  void clear_route();
  void pace_search(Scene& scene, int speed);

  Result result_;
  double pathless_seconds_ = 0;

  std::shared_ptr<const Route> route_;      ///< that `route_id` stands for
  Route waypoints_;                         ///< of it
  std::optional<SheetAxes> measured_;       ///< the axes of `length`, if it and those are set
  std::weak_ptr<const Floor> measured_on_;  ///< that the waypoints' short cuts are clear on

  std::shared_ptr<const Trace> trace_;
  int revealed_steps_ = 0;
  int steps_asked_ = 0;
};

}  // namespace mazesolve
