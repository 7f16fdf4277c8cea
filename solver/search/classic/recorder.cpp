#include "search/classic/recorder.hpp"

namespace mazesolve {

Recorder::Recorder(const Grid& grid, int grain) : interior_(grid.interior()), grain_(grain) {
  trace_.reached = cv::Mat1i(grid.flags.size(), -1);
  trace_.cost = cv::Mat1f(grid.flags.size(), 0);
}

void Recorder::count(bool builds_on_this_step) {
  if (builds_on_this_step && in_step_ >= grain_) {
    ++trace_.steps;
    in_step_ = 0;
  }
  ++in_step_;
}

void Recorder::reach(Cell cell, Cell parent, unsigned cost, bool from_goal) {
  int* reached = trace_.reached[0];
  count(reached[parent] == trace_.steps);
  reached[cell] = trace_.steps;
  trace_.cost[0][cell] = static_cast<float>(cost);
  if (!from_goal) return;
  if (trace_.from_goal.empty()) trace_.from_goal = cv::Mat1b(trace_.reached.size(), 0);
  trace_.from_goal[0][cell] = 255;
}

void Recorder::abandon(Cell cell) {
  if (trace_.abandoned.empty()) trace_.abandoned = cv::Mat1i(trace_.reached.size(), -1);
  count(true);
  trace_.abandoned[0][cell] = trace_.steps;
}

std::shared_ptr<Trace> Recorder::finish() const {
  const auto inner = [&](const auto& picture) {
    return picture.empty() ? picture : picture(interior_);
  };
  return std::make_shared<Trace>(Trace{inner(trace_.reached), inner(trace_.cost),
                                       inner(trace_.from_goal), inner(trace_.abandoned),
                                       trace_.steps + 1});
}

}  // namespace mazesolve
