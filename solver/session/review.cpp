#include "session/review.hpp"

#include <utility>

#include "read/reader.hpp"
#include "session/fingerprint.hpp"
#include "session/pins.hpp"

namespace mazesolve {
namespace {

/// A maze that was read with fewer frame pixels to a pitch is read anew when it comes closer.
constexpr float kAmplePitch = 12;
constexpr float kMuchCloser = 1.4F;  // times its size in the frame

/// Of two outlines, one that encloses less than this share of the other lacks a part of the maze.
constexpr float kLeastCoverage = 0.85F;
constexpr float kMoreConfident = 0.05F;  // by which two readings of one view do not differ
constexpr float kAsConfident = 1.5F * kMoreConfident;  // nor two of different views
constexpr float kGoodView = 0.96F;                     // confidence

/// In square frame pixels.
float apparent_area(const Reading& reading, const Pose& pose) {
  return reading.bounds.area() * reading.scale_in(pose) * reading.scale_in(pose);
}

bool has_come_closer(const Reading& reading, const Pose& pose) {
  const float read_at = reading.scale_in(reading.pose);
  return read_at * reading.floor.pitch < kAmplePitch &&
         reading.scale_in(pose) > kMuchCloser * read_at;
}

/// Of many readings of a faint line, one will pass by chance. To count, it must show that the view
/// has become a good one, or at least a better one.
bool may_be_luck(const Reading& later, const Reading& present) {
  return present.doubt == Reason::kFaint && later.doubt == Reason::kNone &&
         later.confidence < kGoodView && later.confidence < present.confidence + kAsConfident;
}

/// `given` is in the reading's map pixels.
Worth worth_of(const Reading& reading, const GivenEnds& given) {
  if (reading.doubt != Reason::kNone) return Worth::kDoubtful;
  const auto [start, goal] = reading.ends_under(given);
  if (!start || !goal) return Worth::kNoEnds;
  return reading.floor.joins(*start, *goal) ? Worth::kSolvable : Worth::kBlocked;
}

}  // namespace

Review::Review(const Image& frame, const Reading& reading, int given_count)
    : given_count_(given_count) {
  if (reading.age == 0) read_frame_ = fingerprint(frame);
}

void Review::note_findings(const SheetMap& map, const Findings& findings) {
  const bool covered = map.watch()->is_covered();
  if (!findings.changed.empty() || (findings.sharpened && !sharpened_) || (covered && !covered_)) {
    renew_hope();
  }
  if (findings.reshaped) {
    reshaped_ = outline_in_doubt_ = true;
    was_solved_ = false;
  }
  borne_out_ |= covered_ && !covered && findings.changed.empty();
  covered_ = covered;
  sharpened_ = findings.sharpened;
}

void Review::note_outcome(const SheetMap& map, Reason reason) {
  was_solved_ |= reason == Reason::kNone;
  if (map.reading().doubt != Reason::kNone) {
    worth_ = Worth::kDoubtful;
  } else if (reason == Reason::kNoEnds) {
    worth_ = Worth::kNoEnds;
  } else {
    const bool closed_by_user = map.scribbles().drawn() != nullptr;
    worth_ = reason == Reason::kBlocked && !closed_by_user ? Worth::kBlocked : Worth::kSolvable;
  }
}

Review::Step Review::advance(const SheetMap& map, const Sight& sight, const GivenEnds& given) {
  const Reading& present = map.reading();
  outline_in_doubt_ &= retries_.is_eager();
  const bool wanting = reshaped_ || worth_ < (was_solved_ ? Worth::kBlocked : Worth::kSolvable);
  // What seems to cover the sheet may be the sheet, and what was read may have been the cover.
  const bool contradicted =
      covered_ && !borne_out_ && (present.covered || present.confidence + kMoreConfident < 1);
  if (!wanting && !contradicted && !is_outdated(present, sight.pose)) return {};
  // A picture that is shown again has nothing new to tell.
  if (read_frame_ && *read_frame_ == fingerprint(sight.frame)) return {};

  retries_.advance();
  // Any other doubt is also one about the outline, and what is obscured would be read as floor.
  const bool map_serves =
      (present.doubt == Reason::kNone || present.doubt == Reason::kFaint) && !is_obscured(map);
  std::optional<Reading> reading;
  if (wanting && map_serves) reading = retries_.read_gathered(present, sight, given);
  if (reading) {
    const Worth offered = worth_of(*reading, given);
    const bool as_good =
        offered > Worth::kDoubtful && reading->confidence > present.confidence - kAsConfident;
    const bool needed = std::exchange(reshaped_, false) || offered > worth_;
    if (needed && as_good && !may_be_luck(*reading, present)) {
      outline_in_doubt_ |= worth_ == Worth::kDoubtful;
      return {.better = replace_by(std::move(*reading))};
    }
  }
  const bool only_search_helps = worth_ == Worth::kDoubtful && !map_serves;
  return {.better = {}, .search = only_search_helps || retries_.wants_search()};
}

std::optional<Reading> Review::reconsider(const SheetMap& map, const GivenEnds& given) {
  // The map's picture lacks what lies on the sheet, so a new reading would forget it.
  if (given_count_ == count(given) || (map.watch() != nullptr && map.watch()->has_obstacles()))
    return std::nullopt;
  given_count_ = count(given);
  renew_hope();
  if (count(given) < 2) return std::nullopt;
  Pace pace;
  std::optional<Reading> reading =
      pace.finish(read_again(map.reading(), map.picture(), given, pace));
  if (!reading || worth_of(*reading, given) == worth_of(map.reading(), given)) return std::nullopt;
  return replace_by(std::move(*reading));
}

bool Review::prefers(const Reading& sighting, const SheetMap& map, const Pose& pose,
                     const GivenEnds& given) const {
  const Reading& present = map.reading();
  const float gain = sighting.confidence - present.confidence;
  if (may_be_luck(sighting, present)) return false;
  if (present.doubt != Reason::kNone) {
    return sighting.doubt != present.doubt || gain > 0 || has_come_closer(present, pose);
  }
  if (sighting.doubt != Reason::kNone) return false;
  if (sighting.covered && !present.covered) return false;
  const float coverage = apparent_area(sighting, sighting.pose) / apparent_area(present, pose);
  if (coverage < kLeastCoverage) return gain > kMoreConfident && worth_ < Worth::kSolvable;
  if (coverage > 1 / kLeastCoverage && gain > -kMoreConfident) return true;
  if (present.covered && !sighting.covered) return true;
  if (is_obscured(map)) return gain > kMoreConfident && !borne_out_;
  const Worth offered = worth_of(sighting, moved(given, [&](cv::Point2f point) {
                                   return sighting.pose.to_map(pose.to_frame(point));
                                 }));
  return offered > worth_ ||
         (offered == worth_ && gain > -kAsConfident && is_outdated(present, pose));
}

void Review::renew_hope() {
  retries_ = {};
  read_frame_.reset();
}

Reading Review::replace_by(Reading reading) {
  reshaped_ = sharpened_ = covered_ = borne_out_ = false;
  return reading;
}

/// A sheet that has come into focus differs everywhere from its memory, but is not hidden.
bool Review::is_obscured(const SheetMap& map) const {
  return map.watch() != nullptr && map.watch()->is_obscured() && !sharpened_;
}

/// A new search would see more than the reading did.
bool Review::is_outdated(const Reading& reading, const Pose& pose) const {
  return sharpened_ || outline_in_doubt_ || has_come_closer(reading, pose);
}

}  // namespace mazesolve
