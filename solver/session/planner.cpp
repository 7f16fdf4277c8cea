#include "session/planner.hpp"

#include "search/classic.hpp"

namespace mazesolve {
namespace {

/// Why no route joins two ends.
Reason find_hindrance(const SheetMap& map, const Terminal& start, const Terminal& goal) {
  const auto joined_under = [&](float clearance) {
    const Floor floor = map.floor_under(clearance);
    return floor.joins(foothold(floor, start), foothold(floor, goal));
  };
  const Restrictions& restrictions = map.restrictions();
  if (restrictions.block_unseen && joined_under(restrictions.clearance)) return Reason::kHidden;
  if (restrictions.clearance > 0 && joined_under(0)) return Reason::kTooNarrow;
  return Reason::kBlocked;
}

}  // namespace

void Planner::update(const SheetMap& map, std::span<const cv::Rect> changed, const Ends& ends,
                     const Settings& settings) {
  const Floor& floor = *map.floor();
  const Question question{ends.start(), ends.goal(), search_settings(settings)};
  plan_.expanded = 0;
  if (changed.empty() && question == answered_) return;
  answered_ = question;

  const Algorithm algorithm = question.settings.algorithm;
  if (algorithm != Algorithm::kIncremental) router_.reset();
  for (const cv::Rect area : changed) {
    if (router_) router_->update(floor, area);
  }
  const auto stand = [&](const std::optional<Terminal>& end) {
    return end ? std::optional<cv::Point2f>(foothold(floor, *end)) : std::nullopt;
  };
  plan_.start = stand(question.start);
  plan_.goal = stand(question.goal);
  const bool has_ends = plan_.start && plan_.goal;

  if (map.reading().doubt != Reason::kNone || (!has_ends && algorithm != Algorithm::kMorphology)) {
    const Reason doubt = map.reading().doubt;
    plan_.reason = doubt != Reason::kNone ? doubt : Reason::kNoEnds;
    plan_.route = nullptr;
    plan_.trace = nullptr;
    return;
  }
  if (algorithm == Algorithm::kIncremental) {
    repair(floor, *plan_.start, *plan_.goal, settings.show_search);
  } else {
    search_afresh(map, question.settings);
  }
  if (plan_.reason == Reason::kBlocked && has_ends) {
    plan_.reason = find_hindrance(map, *question.start, *question.goal);
  }
}

void Planner::repair(const Floor& floor, cv::Point start, cv::Point goal, bool show_search) {
  if (!router_) {
    router_.emplace(floor);
    plan_.trace = nullptr;
  }
  plan_.expanded = router_->solve(floor, start, goal);
  plan_.set_route(router_->path());
  plan_.reason = plan_.route ? Reason::kNone : Reason::kBlocked;
  plan_.crosses_walls = false;
  if (!show_search) {
    plan_.trace = nullptr;
  } else if (plan_.expanded > 0 || !plan_.trace) {
    plan_.trace = std::make_shared<Trace>(router_->trace());
  }
}

void Planner::search_afresh(const SheetMap& map, const Settings& settings) {
  const SearchOutcome outcome =
      search_sheet(*map.floor(), map.picture(), settings, plan_.start, plan_.goal);
  plan_.take(outcome);
  if (settings.algorithm == Algorithm::kMorphology && plan_.route) {
    plan_.start = plan_.route->front();
    plan_.goal = plan_.route->back();
  }
}

}  // namespace mazesolve
