#include "map/sheet_map.hpp"

#include <algorithm>
#include <utility>

#include "image/imgproc.hpp"
#include "mask/samples.hpp"

namespace mazesolve {

SheetMap::SheetMap(Reading reading, Scribbles scribbles)
    : reading_(std::move(reading)),
      scribbles_(std::move(scribbles)),
      floor_(std::make_shared<Floor>(reading_.floor)) {
  if (!scribbles_.empty()) stale_.emplace_back(cv::Point(), floor_->walls.size());
}

const SheetPicture& SheetMap::picture() const {
  return watch_ ? watch_->picture() : reading_.picture;
}

bool SheetMap::is_unseen(cv::Point2f point) const {
  const cv::Point pixel = point;
  return watch_ && cv::Rect({}, floor_->walls.size()).contains(pixel) &&
         watch_->unseen()(pixel.y / kPatchSide, pixel.x / kPatchSide) != 0;
}

Findings SheetMap::inspect(const PosedFrame& posed, bool all, const Bodies& bodies) {
  if (!watch_) watch_.emplace(reading_);
  Findings findings = watch_->inspect(posed, all, restrictions_.clearance > 0, bodies);
  stale_.insert(stale_.end(), findings.changed.begin(), findings.changed.end());
  return findings;
}

void SheetMap::draw_wall(cv::Point2f from, cv::Point2f to) {
  stale_.push_back(scribbles_.draw(*floor_, from, to));
}

void SheetMap::erase_wall(cv::Point2f from, cv::Point2f to) {
  stale_.push_back(scribbles_.erase(*floor_, from, to));
}

std::vector<cv::Rect> SheetMap::update_floor(const Restrictions& restrictions) {
  const cv::Rect whole({}, floor_->walls.size());
  note_unseen(restrictions.block_unseen);
  if (restrictions.clearance != restrictions_.clearance) stale_ = {whole};
  restrictions_ = restrictions;
  std::erase_if(stale_, [](cv::Rect area) { return area.empty(); });
  if (stale_.empty()) return {};

  auto floor = std::make_shared<Floor>(floor_->clone());
  floor->margin = margin_for(restrictions.clearance);
  for (const cv::Rect area : stale_) lay_walls(*floor, area);
  for (cv::Rect& area : stale_) area = floor->measure(area);
  floor_ = std::move(floor);
  return std::exchange(stale_, {});
}

std::vector<Hindrance> SheetMap::hindrances() const {
  std::vector<Hindrance> present;
  if (!blocked_.empty()) present.push_back(Hindrance::kCovers);
  if (watch_ && watch_->has_obstacles()) present.push_back(Hindrance::kObstacles);
  if (!reading_.unseen.empty()) present.push_back(Hindrance::kNeverSeen);
  if (!unsure().empty()) present.push_back(Hindrance::kUnsureWalls);
  if (restrictions_.clearance > 0) present.push_back(Hindrance::kClearance);
  return present;
}

Floor SheetMap::floor_without(Hindrance last) const {
  Floor floor = reading_.floor;
  floor.margin = margin_for(last == Hindrance::kClearance ? 0 : restrictions_.clearance);
  floor.walls = cv::Mat1b(floor.walls.size());
  lay_walls(floor, {{}, floor.walls.size()}, last);
  floor.measure();
  return floor;
}

cv::Mat1b SheetMap::unsure() const {
  return watch_ ? either(reading_.unsure, watch_->strokes()) : reading_.unsure;
}

float SheetMap::margin_for(float clearance) const {
  // `Floor::clearance` runs to a wall pixel's centre, half a pixel beyond the wall's edge.
  return std::max(clearance > 0 ? clearance + 0.5F : 0, reading_.floor.margin);
}

/// It leaves out the hindrances up to `lifted`.
void SheetMap::lay_walls(Floor& floor, cv::Rect area, std::optional<Hindrance> lifted) const {
  cv::Mat1b walls = floor.walls(area);
  (watch_ ? watch_->walls() : reading_.floor.walls)(area).copyTo(walls);
  if (lifted >= Hindrance::kUnsureWalls) {
    if (const cv::Mat1b mask = unsure(); !mask.empty()) walls.setTo(0, mask(area));
  }
  if (!reading_.unseen.empty())
    walls.setTo(lifted < Hindrance::kNeverSeen ? 255 : 0,
                reading_.unseen(area) & floor.inside(area));
  scribbles_.apply(floor, area);
  // Last, since no eraser takes a real object away.
  if (lifted < Hindrance::kObstacles && watch_ && !watch_->obstacles().empty())
    walls |= watch_->obstacles()(area);
  if (!lifted && !blocked_.empty()) walls |= enlarged(blocked_, kPatchSide, area);
}

void SheetMap::note_unseen(bool block) {
  if (!watch_ || (!block && blocked_.empty())) return;
  const cv::Mat1b none =
      block && !blocked_.empty() ? cv::Mat1b() : cv::Mat1b(watch_->unseen().size(), 0);
  const cv::Mat1b& wanted = block ? watch_->unseen() : none;
  const cv::Rect patches = cv::boundingRect(wanted != (blocked_.empty() ? none : blocked_));
  if (!patches.empty()) stale_.push_back(refined(patches, kPatchSide, floor_->walls.size()));
  blocked_ = block ? wanted.clone() : cv::Mat1b();
}

}  // namespace mazesolve
