#include "lock/lock_manager.hpp"

#include <utility>

#include "find/every_maze.hpp"
#include "revise/fingerprint.hpp"

namespace mazesolve {
namespace {

constexpr double kMemorySeconds = 8;   // for which a maze that has left is known again
constexpr std::size_t kMostKnown = 2;  // the one in view and the one before, which bounds memory
constexpr double kLongestStep = 0.5;   // seconds between frames; more is a pause
constexpr int kMostShed = 3;           // late frames in a row; the next is analysed all the same

/// Gives a reading of an earlier frame the pose that it has in this one, if it is still there.
bool bring_up_to_date(Reading& reading, const Image& frame) {
  if (reading.age == 0) return true;
  Tracker tracker(reading);
  if (!tracker.follow(frame)) return false;
  reading.pose = tracker.pose();
  return true;
}

}  // namespace

LockedMaze* LockManager::look(const Image& frame, const Settings& settings, Timing timing,
                              unsigned& last_id) {
  const cv::Size size(frame.width, frame.height);
  const bool first = std::exchange(frame_size_, size) != size;
  shed_ = timing.late && !first && shed_ < kMostShed ? shed_ + 1 : 0;
  const bool analyse = shed_ == 0;
  const bool after_pause = timing.elapsed > kLongestStep;
  if (after_pause) expect_jump();
  if (first) {
    for (const Known& known : known_) known.maze->expect_jump(true);
    empty_frame_.reset();
    front_in_view_ = false;
  } else {
    follow(frame, analyse);
  }
  if (const auto point = std::exchange(picked_, {})) turn_to(*point, frame, settings, last_id);

  if (analyse) {
    std::optional<Reading> sighting =
        front_in_view_ ? review(frame)
                       : search(frame, settings, first || (after_pause && !timing.late));
    if (sighting && bring_up_to_date(*sighting, frame)) {
      consider(frame, std::move(*sighting), settings, last_id);
    }
  }
  forget_the_long_gone(timing.elapsed);
  return in_view();
}

void LockManager::clear_trails() {
  for (const Known& known : known_) known.maze->clear_trail();
}

void LockManager::expect_jump() {
  for (const Known& known : known_) known.maze->expect_jump(false);
}

LockedMaze* LockManager::in_view() const {
  return front_in_view_ ? known_.front().maze.get() : nullptr;
}

std::optional<Reading> LockManager::review(const Image& frame) {
  const LockState::Remedies remedies = in_view()->review(frame);
  const bool was_searching = std::exchange(searching_, remedies.search);
  // A search that it has begun would be stale when resumed.
  if (remedies.afresh || (was_searching && !searching_)) finder_.hurry();
  if (!searching_) return std::nullopt;
  const unsigned ended = finder_.searches();
  std::optional<Reading> sighting = finder_.search(frame, in_view()->given_ends());
  if (finder_.searches() != ended) in_view()->note_search_ended();
  return sighting;
}

std::optional<Reading> LockManager::search(const Image& frame, const Settings& settings,
                                           bool in_full) {
  searching_ = true;
  const GivenEnds asked = asked_ends(settings);
  const Searched now{fingerprint(frame), settings};
  if (now == empty_frame_) return std::nullopt;
  const auto find = [&](const GivenEnds& given) {
    return in_full ? find_maze(frame, given) : finder_.search(frame, given);
  };
  // Markers and sheet coordinates mean nothing until there is a sheet. A sparse drawing counts as a
  // maze only if it encloses both ends, so the frame's middle stands in for them in every other
  // search.
  const cv::Point2f middle = cv::Point(frame.width, frame.height) / 2;
  const GivenEnds guessed{settings.sheet_start || settings.start_marker >= 0 ? middle : asked.start,
                          settings.sheet_goal || settings.goal_marker >= 0 ? middle : asked.goal};
  const bool can_guess = guessed.start && guessed.goal && !(asked.start && asked.goal);
  guessing_ = can_guess && !in_full && !guessing_;
  std::optional<Reading> sighting = find(guessing_ ? guessed : asked);
  if (in_full && !sighting && can_guess) sighting = find(guessed);
  if (in_full && !sighting) empty_frame_ = now;
  return sighting;
}

/// A doubtful maze may be two that were taken for one.
void LockManager::turn_to(cv::Point2f point, const Image& frame, const Settings& settings,
                          unsigned& last_id) {
  const LockedMaze* const current = in_view();
  if (current == nullptr || (current->doubt() == Reason::kNone && current->is_at(point))) return;
  std::optional<Reading> picked = find_maze_among_several(frame, point);
  if (!picked) return;
  known_.clear();
  finder_.hurry();
  known_.push_back({std::make_unique<LockedMaze>(++last_id, frame, std::move(*picked), settings)});
}

void LockManager::forget_the_long_gone(double elapsed) {
  for (Known& known : known_) {
    known.away = known.maze.get() == in_view() ? 0 : known.away + elapsed;
  }
  std::erase_if(known_, [](const Known& known) { return !(known.away <= kMemorySeconds); });
}

void LockManager::follow(const Image& frame, bool watch) {
  if (known_.empty() || (!front_in_view_ && !watch)) return;
  const bool found = known_.front().maze->follow(frame, watch);
  if (front_in_view_ && !found) finder_.hurry();
  front_in_view_ = found;
  // A doubtful maze may be a poor view of the one before it.
  const bool in_doubt = known_.front().maze->doubt() != Reason::kNone;
  if (in_doubt && watch && known_.size() > 1 && known_[1].maze->follow(frame, watch)) {
    bring_to_front(1);
  }
}

void LockManager::consider(const Image& frame, Reading sighting, const Settings& settings,
                           unsigned& last_id) {
  LockedMaze* const current = in_view();
  if (current != nullptr && current->doubt() == Reason::kNone) {
    current->recognise(frame, sighting);  // if it is another maze, this one is stayed with
    return;
  }
  // A doubtful maze may be a poor view of one that was read well before, so that one comes first.
  for (const bool trusted : {true, false}) {
    for (std::size_t i = 0; i < known_.size(); ++i) {
      LockedMaze& maze = *known_[i].maze;
      if ((maze.doubt() == Reason::kNone) == trusted && maze.recognise(frame, sighting)) {
        bring_to_front(i);
        return;
      }
    }
  }
  if (current != nullptr && sighting.doubt.reason == current->doubt()) return;
  std::erase_if(known_, [](const Known& known) { return known.maze->doubt() != Reason::kNone; });
  if (known_.size() == kMostKnown) known_.pop_back();
  known_.push_back({std::make_unique<LockedMaze>(++last_id, frame, std::move(sighting), settings)});
  bring_to_front(known_.size() - 1);
}

void LockManager::bring_to_front(std::size_t index) {
  std::swap(known_.front(), known_[index]);
  if (index > 0) known_[index].maze->expect_jump(false);
  front_in_view_ = true;
}

}  // namespace mazesolve
