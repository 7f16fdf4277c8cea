#include "plan/planner.hpp"

#include "mask/geodesic.hpp"
#include "search/classic.hpp"

namespace mazesolve {
namespace {

/// Why no route joins two ends: the first kind of hindrance without which there would be one.
Doubt find_hindrance(const SheetMap& map, const Terminal& start, const Terminal& goal) {
  const Floor& floor = *map.floor();
  for (const Hindrance kind : map.hindrances()) {
    const Floor freer = map.floor_without(kind);
    const std::array ends{foothold(freer, start), foothold(freer, goal)};
    if (!freer.joins(ends[0], ends[1])) continue;
    if (kind == Hindrance::kClearance) return {Reason::kTooNarrow};
    const cv::Point spot = find_blockage(freer.open, floor.open, ends, cvCeil(floor.pitch / 2),
                                         freer.links(), floor.links());
    if (kind == Hindrance::kNeverSeen) return map.reading().hidden_near(spot);
    if (kind == Hindrance::kObstacles) return {Reason::kObstructed, spot};
    return {kind == Hindrance::kCovers ? Reason::kHidden : Reason::kFaint, spot};
  }
  Pieces pieces = floor.pieces();
  for (const Link& link : links_of(map.reading().unsure_tunnels, floor.walls)) {
    if (pieces.join(link) && pieces.joins({foothold(floor, start), foothold(floor, goal)}))
      return {Reason::kBridges, link[0]};
  }
  // Where walls are not plain ink, a new one may as well be a shadow or a thing that has paused.
  const bool sure = map.reading().plain_ink || map.scribbles().drawn();
  return {sure ? Reason::kBlocked : Reason::kUnsure};
}

/// Why there is nothing to search for.
Doubt find_lack(const Reading& reading) {
  if (reading.doubt) return reading.doubt;
  // An end may lie under a cover.
  return reading.unseen.empty() ? Doubt{Reason::kNoEnds}
                                : reading.hidden_near(centre_of(reading.bounds));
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

  plan_.spot.reset();
  if (map.reading().doubt || (!has_ends && algorithm != Algorithm::kMorphology)) {
    plan_.refuse(find_lack(map.reading()));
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
    plan_.refuse(find_hindrance(map, *question.start, *question.goal));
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
