#include "read/route_test.hpp"

#include <algorithm>
#include <utility>

#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/geodesic.hpp"
#include "mask/statistics.hpp"
#include "model/labels.hpp"
#include "read/outline.hpp"
#include "read/walls.hpp"

namespace mazesolve {

Variant::Variant(const cv::Mat1b& open, std::vector<Link> links,
                 const std::array<cv::Point, 2>& ends, int play)
    : open_(open), links_(std::move(links)), ends_(ends) {
  constexpr float kNearlyAll = 0.85F;
  const std::optional<cv::Point> start = nearest_set(open, ends[0], play);
  const std::optional<cv::Point> goal = nearest_set(open, ends[1], play);
  if (!start || !goal) return;
  ends_ = {*start, *goal};
  const Pieces pieces(open, links_);
  if (!pieces.joins(ends_)) return;
  const int piece = pieces.at(*start);
  loops_ = pieces.loops(piece);
  perfect_ = loops_ == 0 && share(pieces.area(piece), cv::countNonZero(open)) > kNearlyAll;
}

bool Variant::is_within(float ratio, const Variant& other) const {
  if (!has_route() || !other.has_route()) return false;
  if (loops_ == 0 && other.loops_ == 0) return true;  // each has only the one way
  return static_cast<float>(length()) <= ratio * static_cast<float>(other.length());
}

cv::Point Variant::blockage(const Variant& narrow, int play) const {
  return find_blockage(open_, narrow.open_, ends_, play, links_, narrow.links_);
}

/// In steps without diagonals.
int Variant::length() const {
  if (steps_ > 0) return steps_;
  spread(
      open_, ends_[0],
      [&](std::span<const cv::Point> wave) {
        ++steps_;
        return std::ranges::find(wave, ends_[1]) == wave.end();
      },
      links_);
  return steps_;
}

RouteTest::RouteTest(const Floor& floor, cv::Mat1b odds, const cv::Mat1b& inside, cv::Mat1b unseen,
                     const std::array<cv::Point, 2>& ends)
    : floor_(floor),
      odds_(std::move(odds)),
      unseen_(std::move(unseen)),
      ends_(ends),
      strict_(without(most_walls() | beyond_doorsteps(inside < level_of(0.6), 1.5F))),
      likely_(on(floor.open)),
      lenient_(leniently(walls_over(kDoubtfulLogits))) {}

Doubt RouteTest::doubt() const {
  constexpr float kSure = 3;  // logits
  const bool covered = !unseen_.empty();
  // Where the rest of a maze has no loop, there is taken to be none under a cover.
  if (strict_.has_route() && (covered ? likely_.loops() == 0 : likely_.is_perfect())) return {};
  if (!lenient_.has_route()) {
    const Variant most_lenient = without(walls_over(kSure));
    return most_lenient.has_route() ? between(Reason::kFaint, most_lenient, lenient_)
                                    : Doubt{Reason::kBlocked};
  }
  const bool likely_holds = likely_.is_within(kSameWay, lenient_);
  if (likely_holds && strict_.is_within(kSameWay, lenient_)) return {};
  if (covered) {
    const Variant seen = leniently(walls_over(kDoubtfulLogits) | unseen_);
    if (!seen.is_within(kSameWay, lenient_)) return between(Reason::kHidden, lenient_, seen);
  }
  if (likely_holds && without(most_walls()).is_within(kSameWay, lenient_))
    return between(Reason::kOutline, lenient_, strict_);
  return between(Reason::kFaint, lenient_, likely_holds ? strict_ : likely_);
}

std::optional<float> RouteTest::margin_against_flaws() const {
  constexpr int kFewLoops = 5;
  constexpr float kNarrower = 1.04F;  // the narrowest true door over the widest flaw
  constexpr float kStep = 1.05F;
  constexpr float kWidestFlaw = 0.7F;  // corridors
  if (likely_.loops().value_or(0) == 0 || likely_.loops() > kFewLoops || !is_large(floor_))
    return std::nullopt;
  std::optional<float> least;
  for (float margin = floor_.margin * kStep;
       // NOLINTNEXTLINE(bugprone-float-loop-counter): a step more or less does no harm
       margin < kNarrower * floor_.margin_closing(kWidestFlaw); margin *= kStep) {
    const Variant roomy = with_margin(margin);
    // A single loop is seldom meant. Where doors are narrow, its flaw may be as wide as they are.
    if (likely_.loops() == 1 && (roomy.has_route() ? roomy.loops() == 0 : passes_a_loop()))
      return margin;
    if (!roomy.has_route() || (least && !roomy.is_perfect())) break;
    if (!least && roomy.is_perfect()) least = margin;
    if (least && margin > kNarrower * *least) return least;
  }
  return std::nullopt;
}

Doubt RouteTest::doubt_of_flaws(float margin) const {
  const Variant roomy = with_margin(margin);
  return roomy.is_within(kSameWay, likely_) ? Doubt() : between(Reason::kGap, likely_, roomy);
}

cv::Mat1b RouteTest::most_walls() const {
  return either(walls_over(-kDoubtfulLogits), unseen_);
}

void RouteTest::avoid(const cv::Mat1b& obstacles, Floor& floor) const {
  if (obstacles.empty()) return;
  Floor wary = floor;
  wary.walls = cv::Mat1b(floor.walls | obstacles);
  wary.measure();
  if (wary.joins(ends_[0], ends_[1]) && on(wary.open).is_within(2 * kSameWay - 1, likely_))
    floor = wary;
}

/// Whether the way leads past walls that the floor goes all round.
bool RouteTest::passes_a_loop() const {
  cv::Mat1b islands = ~floor_.open;
  const Blobs closed(islands, Blobs::Joining::kCorners);
  closed.paint(0, islands, 0);  // the first has the map's border
  return !on(floor_.open & ~local_max(islands, play())).has_route();
}

int RouteTest::play() const {
  return cvCeil(floor_.corridor_width() / 2);
}

cv::Mat1b RouteTest::walls_over(float logits) const {
  cv::Mat1b walls = odds_ > kEvenOdds + logits * kLevelsPerLogit;
  return unseen_.empty() ? walls : walls.setTo(0, unseen_);
}

Variant RouteTest::on(const cv::Mat1b& open) const {
  return {open, floor_.links(), ends_, play()};
}

Variant RouteTest::without(const cv::Mat1b& walls) const {
  return on(floor_.inside & ~walls);
}

Variant RouteTest::with_margin(float margin) const {
  const cv::Mat1b roomy = floor_.clearance.beyond(margin, {{}, floor_.open.size()});
  return on(floor_.open & ~beyond_doorsteps(~roomy, 0.6F));
}

/// A pinhole in `walls` is still no way.
Variant RouteTest::leniently(const cv::Mat1b& walls) const {
  return without(local_max(walls, cvFloor(floor_.margin)) & ~floor_.open);
}

/// `mask` without the floor within so many `pitches` of the ends, where the outline is never exact.
cv::Mat1b RouteTest::beyond_doorsteps(cv::Mat1b mask, float pitches) const {
  for (const cv::Point end : ends_)
    cv::circle(mask, end, cvRound(pitches * floor_.pitch), 0, cv::FILLED);
  return mask;
}

Doubt RouteTest::between(Reason reason, const Variant& wide, const Variant& narrow) const {
  return {reason, wide.blockage(narrow, play())};
}

}  // namespace mazesolve
