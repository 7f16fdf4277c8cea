#include "map/watch.hpp"

#include <algorithm>
#include <utility>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "map/replacement.hpp"
#include "map/verdict.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

constexpr unsigned kGoalPeriod = 4;  // frames between looks at the goal's mark, which seldom moves
constexpr float kJoin = 0.6F;  // pitches round a change: enough to span a corridor from both sides
constexpr unsigned kReplacementPause = 5;  // frames, since a moving hand would call for one in each
constexpr unsigned kFirstFrames = 10;  // in which a change that was there at once has its verdict
constexpr int kVerdictsPerFrame = 3;   // so that no frame takes long
/// Motion can smear a line right across a gap, so a verdict waits while the sheet is both fast and
/// less than sharp.
constexpr float kFast = 0.75F;           // pitches a frame
constexpr float kUnblurred = 0.9F;       // of the walls' ink
constexpr double kMuchTheSame = 1. / 3;  // of an obstacle's area may differ between two looks
constexpr float kArmHides = 12;          // pitches of wall
constexpr float kUncovered = 2.5F;  // pitches of wall that appear at once: more than a pen draws

std::optional<MarkFollower> follower_for(const std::optional<End>& end, const Reading& reading) {
  return is_movable(end, reading) ? std::optional(MarkFollower(*end)) : std::nullopt;
}

int patches_in(float pixels) {
  return cvCeil(pixels / kPatchSide);
}

}  // namespace

Watch::Watch(const Reading& reading)
    : background_(reading),
      scanner_(background_),
      start_(follower_for(reading.start, reading)),
      goal_(follower_for(reading.goal, reading)),
      last_pose_(reading.pose) {
  const cv::Size size = scanner_.changes().size();
  for (cv::Mat1b* patches : {&beyond_, &blots_, &occupied_, &judged_, &unseen_, &scratch_}) {
    *patches = cv::Mat1b(size, 0);
  }
  inside_ = sampled(background_.inside, kPatchSide);
}

Findings Watch::inspect(const PosedFrame& posed, bool all, bool for_body, const Bodies& bodies) {
  ++frame_;
  for_body_ = for_body;
  Findings findings;
  const bool edge_moved = find_frame_edge(posed);
  const bool lacked_mark = lacks_mark();
  follow_marks(posed, all);
  findings.revealing = !lacked_mark && lacks_mark();
  const bool body_arrived = overlook(bodies, findings);
  if (all && is_another_maze(background_, posed, excluded_))
    return {.another_maze = true, .changed = {}};
  const ChangeScanner::Round round = scanner_.scan(background_, posed, excluded_, all);
  if (!all && round.redrawn && frame_ >= next_replacement_test_) {
    if (is_another_maze(background_, posed, excluded_))
      return {.another_maze = true, .changed = {}};
    next_replacement_test_ = frame_ + kReplacementPause;
  }
  // The last look may have ended early, before it acted on what it saw.
  const bool news = round.news || all || body_arrived;
  if (news) {
    join_changes();
    lift_vanished(findings);
  }
  judge_resting(posed, findings);
  if (!findings.changed.empty()) {
    join_changes();
    lift_vanished(findings);
  }
  if (edge_moved || news || !findings.changed.empty()) find_unseen();
  findings.revealing |= !std::exchange(sharper_, round.sharpened) && round.sharpened;
  findings.stirred = round.news;
  last_pose_ = posed.pose;
  return findings;
}

bool Watch::is_covered() const {
  constexpr float kLeast = 0.25F;  // square pitches
  const int covered = cv::countNonZero(unseen_ & inside_ & ~beyond_);
  return (start_ && start_->is_missing()) || (goal_ && goal_->is_missing()) ||
         share(covered * kPatchSide * kPatchSide, background_.pitch * background_.pitch) > kLeast;
}

bool Watch::lacks_mark() const {
  return (start_ && start_->is_gone()) || (goal_ && goal_->is_gone());
}

bool Watch::has_obstacles() const {
  return cv::countNonZero(occupied_) > 0;
}

bool Watch::is_undecided() const {
  const Blobs blots(blots_, Blobs::Joining::kCorners);
  for (int blot = 0; blot < blots.size(); ++blot) {
    cv::Mat1b region(blots_.size(), 0);
    blots.paint(blot, region, 255);
    if (scanner_.is_undecided(blots[blot].box, region) && !is_arm(blots[blot].box, region)) {
      return true;
    }
  }
  return false;
}

/// It reaches the outline, and hides so many walls that it needs no closer look.
bool Watch::is_arm(cv::Rect patches, const cv::Mat1b& region) const {
  const int hiding = cv::countNonZero(scanner_.changes()(patches) & region(patches) & kWallLost);
  return hiding > patches_in(kArmHides * static_cast<float>(background_.pitch)) &&
         cv::countNonZero(region(patches) & ~inside_(patches)) > 0;
}

/// Whether the changes make a band over the whole maze, in which several walls have gone. No eraser
/// does that, but a ruler does, or a lost slice of compressed video.
bool Watch::is_band() const {
  constexpr float kSeveral = 4;    // pitches of wall
  constexpr float kWhole = 0.7F;   // of the maze's shorter side
  constexpr float kNarrow = 0.4F;  // of the band's length
  constexpr float kFilled = 0.25F;
  const cv::Mat1b& changes = scanner_.changes();
  if (cv::countNonZero(changes & kWallLost) <
      patches_in(kSeveral * static_cast<float>(background_.pitch)))
    return false;
  std::vector<cv::Point> changed;
  cv::findNonZero(changes, changed);
  const cv::Size2f band = cv::minAreaRect(changed).size;
  const cv::Rect maze = cv::boundingRect(inside_);
  const auto [width, length] = std::minmax(band.width, band.height);
  return length > kWhole * static_cast<float>(std::min(maze.width, maze.height)) &&
         width < kNarrow * length && share(cv::countNonZero(blots_), band.area()) > kFilled;
}

GivenEnds Watch::moved_marks() const {
  return {start_ ? start_->moved_to() : std::nullopt, goal_ ? goal_->moved_to() : std::nullopt};
}

std::optional<cv::Point2f> Watch::moving_start() const {
  return start_ && start_->moved_to() ? std::optional(start_->centre()) : std::nullopt;
}

std::optional<cv::Point2f> Watch::measure_start(const PosedFrame& posed) const {
  return start_.transform([&](const MarkFollower& mark) { return mark.measure(posed); });
}

/// Returns whether it has moved over the map.
bool Watch::find_frame_edge(const PosedFrame& posed) {
  find_beyond_frame(posed, scratch_);
  if (std::equal(scratch_.datastart, scratch_.dataend, beyond_.datastart)) return false;
  std::swap(beyond_, scratch_);
  // Ink is measured against its surroundings, so it is unsure for some way in from the edge.
  excluded_.patches = cv::countNonZero(beyond_) > 0 ? local_max(beyond_, 1) : cv::Mat1b();
  return true;
}

void Watch::follow_marks(const PosedFrame& posed, bool was_away) {
  const auto follow = [&](std::optional<MarkFollower>& mark,
                          const std::optional<MarkFollower>& other) {
    excluded_.marks.clear();
    if (other) excluded_.marks.push_back(other->disc());
    if (mark) mark->follow(background_, posed, excluded_, was_away);
    if (mark) excluded_.marks.push_back(mark->disc());
  };
  if (was_away || frame_ % kGoalPeriod == 0) follow(goal_, start_);
  follow(start_, goal_);
}

/// Returns whether one has turned up in a new place, where it may have been taken for a change.
bool Watch::overlook(const Bodies& bodies, Findings& findings) {
  const std::vector<ExclusionMask::Disc> before = std::exchange(bodies_, bodies.discs);
  if (start_ && bodies.round_start_mark > 0)
    bodies_.push_back({start_->centre(), bodies.round_start_mark});
  bool arrived = false;
  for (const ExclusionMask::Disc& body : bodies_) {
    excluded_.marks.push_back(body);
    const auto is_same = [&](const ExclusionMask::Disc& old) {
      return old.radius >= body.radius - 1 && cv::norm(old.centre - body.centre) < body.radius / 2.;
    };
    if (std::ranges::any_of(before, is_same)) continue;
    arrived = true;
    const cv::Mat1b region = patches_under({&body, 1});
    scanner_.settle({{}, region.size()}, region, true);
    if (!obstacles_.empty() && any_near(obstacles_, body.centre, share(body.radius, 3))) {
      lift_obstacles(local_max(region, 1), findings);
    }
  }
  return arrived;
}

cv::Mat1b Watch::patches_under(std::span<const ExclusionMask::Disc> discs) const {
  cv::Mat1b patches(blots_.size(), 0);
  for (const ExclusionMask::Disc& disc : discs) {
    cv::circle(patches, disc.centre / kPatchSide, disc.radius / kPatchSide + 1, 255, cv::FILLED);
  }
  return patches;
}

/// An obstacle lasts for as long as the sheet looks different there, or a robot is too near to
/// tell.
void Watch::lift_vanished(Findings& findings) {
  if (!obstacles_.empty()) lift_obstacles(~blots_ & ~patches_under(bodies_), findings);
}

void Watch::join_changes() {
  const int radius = patches_in(kJoin * static_cast<float>(background_.pitch));
  blots_ = local_min(local_max(scanner_.changes() != 0, radius), radius - 1);
  judged_ &= blots_;
}

void Watch::lift_obstacles(const cv::Mat1b& patches, Findings& findings) {
  if (obstacles_.empty()) return;
  const cv::Mat1b vacated = occupied_ & patches;
  occupied_ &= ~patches;
  const cv::Rect area = refined(cv::boundingRect(vacated), kPatchSide, obstacles_.size());
  if (area.empty()) return;
  const cv::Mat1b lifted = enlarged(vacated, kPatchSide, area) & obstacles_(area);
  if (cv::countNonZero(lifted) == 0) return;
  obstacles_(area).setTo(0, lifted);
  findings.changed.push_back(area);
}

void Watch::judge_resting(const PosedFrame& posed, Findings& findings) {
  if (!scanner_.has_resting()) return;
  const Blobs blots(blots_, Blobs::Joining::kCorners);
  for (int blot = 0, verdicts = 0; blot < blots.size() && verdicts < kVerdictsPerFrame; ++blot) {
    scratch_ = 0;
    blots.paint(blot, scratch_, 255);
    if (!scanner_.awaits_verdict(blots[blot].box, scratch_)) continue;
    decide(posed, blots[blot].box, scratch_, findings);
    ++verdicts;
  }
}

/// `region` marks the blot among all the patches, and `patches` bounds it.
void Watch::decide(const PosedFrame& posed, cv::Rect patches, const cv::Mat1b& region,
                   Findings& findings) {
  // A cover that stays is judged again now and then, which is no news.
  const bool novel = cv::countNonZero(region(patches) & ~judged_(patches)) >
                     kMuchTheSame * cv::countNonZero(region(patches));
  if (const bool band = is_band(); band || is_arm(patches, region)) {
    // If it is there from the start, it may be the picture that was read that was damaged.
    findings.revealing |= novel && band && frame_ <= kFirstFrames;
    findings.settled |= novel;
    judged_ |= region;
    scanner_.settle(patches, region, false);
    return;
  }

  const cv::Size size = background_.ink.size();
  const cv::Rect area =
      grown(refined(patches, kPatchSide, size), kContextPitches * background_.pitch, size);
  const cv::Mat1b pixels = enlarged(region, kPatchSide, area);
  // What is left in view of an obstacle beside a robot may look like a stroke.
  if (!bodies_.empty() && cv::countNonZero(region & occupied_ & patches_under(bodies_)) > 0) {
    scanner_.settle(patches, region, false);
    return;
  }
  const Comparison comparison = compare(background_, posed, area, excluded_);
  const cv::Point2f middle = centre_of(area);
  const double moved = cv::norm(last_pose_.to_map(posed.pose.to_frame(middle)) - middle);
  if (moved > kFast * background_.pitch && comparison.clarity < kUnblurred) return;
  const Blot blot(comparison, pixels);
  const Verdict verdict = judge(background_, posed, comparison, blot, excluded_);
  const auto is_much = [&](const cv::Mat1b& lines) {
    return cv::countNonZero(lines) >
           kUncovered * std::max(background_.wall_width, 1.F) * background_.pitch;
  };
  if (verdict == Verdict::kEdit) {
    findings.changed.push_back(learn(comparison, blot, background_));
    const cv::Mat1b walled = blot.added & background_.walls(area);
    if (is_much(walled) || alters_outline(background_, area, walled | blot.lost))
      reshaped_ = findings.revealing = true;
  } else if (verdict == Verdict::kObstacle || (verdict == Verdict::kLyingOver && for_body_)) {
    const cv::Mat1b in_view = pixels & ~enlarged(patches_under(bodies_), kPatchSide, area);
    place_obstacle(area, in_view, footprint(background_, comparison, blot) & in_view, findings);
    occupied_ |= region;
  } else {
    if (verdict == Verdict::kLyingOver) lift_obstacles(region, findings);
    findings.revealing |= novel && is_much(blot.added) && has_new_lines(background_, comparison);
  }
  findings.settled |= novel;
  judged_ |= region;
  scanner_.settle(patches, region, verdict == Verdict::kEdit);
}

/// Replaces what was known to lie within `region` of `area`, unless it is much the same.
void Watch::place_obstacle(cv::Rect area, const cv::Mat1b& region, const cv::Mat1b& taken,
                           Findings& findings) {
  if (obstacles_.empty()) obstacles_ = cv::Mat1b(background_.ink.size(), 0);
  const int differing = cv::countNonZero((obstacles_(area) & region) ^ taken);
  if (differing < kMuchTheSame * cv::countNonZero(taken)) return;
  taken.copyTo(obstacles_(area), region);
  findings.changed.push_back(cv::boundingRect(region) + area.tl());
}

void Watch::find_unseen() {
  unseen_ = (blots_ & ~occupied_) | beyond_;
  unseen_inside_ = cv::countNonZero(unseen_ & inside_);
}

}  // namespace mazesolve
