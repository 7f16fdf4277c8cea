// Solving and drawing, with the GIL released.
#include <cmath>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "arrays.hpp"
#include "bindings.hpp"
#include "gil.hpp"
#include "mazesolve/mazesolve.hpp"
#include "options.hpp"

namespace mazesolve::python {
namespace {

void require_sense(const Settings& settings) {
  const std::string_view fault = conflict(settings);
  if (!fault.empty()) throw py::value_error(std::string(fault));
}

/// A solver that Python's threads may share.
class SharedSolver {
 public:
  explicit SharedSolver(const py::kwargs& keywords) : settings(settings_from(keywords)) {
    require_sense(settings);
  }

  /// Runs `action` on the solver. The GIL goes first, so that no thread waits with it held.
  template <class Action>
  auto with(Action action) {
    const WithoutGil released;
    const std::scoped_lock lock(mutex_);
    return action(solver_);
  }

  Result process(py::handle array, double elapsed, bool late) {
    if (!std::isfinite(elapsed) || elapsed < 0) {
      throw py::value_error("elapsed must be finite and not negative");
    }
    const Frame frame(array, Frame::Access::kRead);
    const Settings now = settings;
    require_sense(now);
    return with(
        [&](Solver& solver) { return solver.process(frame.image(), now, {elapsed, late}); });
  }

  Settings settings;  ///< guarded by the GIL

 private:
  std::mutex mutex_;
  Solver solver_;
};

auto command(void (Solver::*method)()) {
  return [method](SharedSolver& self) { self.with([&](Solver& solver) { (solver.*method)(); }); };
}

auto command(void (Solver::*method)(Point, Point)) {
  return [method](SharedSolver& self, py::handle a, py::handle b) {
    const Point from = point_from("a", a);
    const Point to = point_from("b", b);
    self.with([&](Solver& solver) { (solver.*method)(from, to); });
  };
}

void pick_maze(SharedSolver& self, py::handle given) {
  const Point point = point_from("point", given);
  self.with([&](Solver& solver) { solver.pick_maze(point); });
}

void pick_end(SharedSolver& self, py::handle given, bool overrule) {
  const Point point = point_from("point", given);
  self.with([&](Solver& solver) { solver.pick_end(point, overrule); });
}

Result solve(py::handle array, const py::kwargs& keywords) {
  return SharedSolver(keywords).process(array, Timing().elapsed, false);
}

py::list solve_every_maze(py::handle array, const py::kwargs& keywords) {
  const Settings settings = settings_from(keywords);
  const Frame frame(array, Frame::Access::kRead);
  std::vector<Result> results;
  {
    const WithoutGil released;
    results = solve_all(frame.image(), settings);
  }
  py::list list;
  for (Result& result : results) list.append(std::move(result));
  return list;
}

void draw(py::handle array, const Result& result, const py::kwargs& keywords) {
  const Style style = style_from(keywords);
  const Frame frame(array, Frame::Access::kWrite);
  const Image& image = frame.image();
  if (image.width != result.width || image.height != result.height) {
    throw py::value_error(py::str("the frame is {}x{}, but the result is of one of {}x{}")
                              .format(image.width, image.height, result.width, result.height));
  }
  const WithoutGil released;
  thread_local Painter painter;  // kept for its memory
  painter.draw(image, result, style);
}

}  // namespace

void bind_solver(py::module_& module) {
  py::class_<SharedSolver> solver(module, "Solver", "Follows a maze through one stream's frames.");
  solver.def(py::init<const py::kwargs&>())
      .def("process", &SharedSolver::process, py::arg("frame"), py::kw_only(),
           py::arg("elapsed") = Timing().elapsed, py::arg("late") = false,
           "Solves the next frame, which comes `elapsed` seconds after the one before.")
      .def("pick_maze", pick_maze, py::arg("point"),
           "Of several mazes in view, turns to the one at that point of the last frame.")
      .def("pick_end", pick_end, py::arg("point"), py::kw_only(), py::arg("overrule") = true,
           "A click on the last frame: the first sets the start, the next the goal.")
      .def("add_wall", command(&Solver::add_wall), py::arg("a"), py::arg("b"),
           "Draws a wall between two points of the last frame.")
      .def("erase_wall", command(&Solver::erase_wall), py::arg("a"), py::arg("b"),
           "Rubs out the walls between two points of the last frame.")
      .def("trace", command(&Solver::trace), py::arg("a"), py::arg("b"),
           "A finger's move between two points of the last frame, which extends the trail.")
      .def("clear_trail", command(&Solver::clear_trail), "Forgets the player's trail.")
      .def("reset", command(&Solver::reset), "Forgets the maze. The next frame is a first.")
      .def("expect_jump", command(&Solver::expect_jump),
           "Frames were skipped: the next one may show anything.")
      .def("step", command(&Solver::step), "Reveals more of a search, with search_speed=-1.")
      .def("restart_search", command(&Solver::restart_search), "Plays the search again.");
  for (const Option<Settings>& option : setting_options()) {
    solver.def_property(
        option.name, [&option](const SharedSolver& self) { return option.get(self.settings); },
        [&option](SharedSolver& self, py::handle value) { option.set(self.settings, value); });
  }

  module.def("solve", solve, py::arg("image"),
             "Solves one picture: a uint8 array, grey, BGR or BGRA. Keywords are settings.");
  module.def("solve_all", solve_every_maze, py::arg("image"),
             "A result for each maze of one picture, row by row. Keywords are settings.");
  module.def("draw", draw, py::arg("frame"), py::arg("result"),
             "Draws a result into the frame that it came from. Keywords are the style.");
}

}  // namespace mazesolve::python
