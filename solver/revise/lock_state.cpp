#include "revise/lock_state.hpp"

#include <algorithm>
#include <utility>

namespace mazesolve {
namespace {

// Frames.
constexpr int kLongestCheck = 5;  // enough for an edit to come to rest and get its verdict
constexpr int kEager = 45;        // in which a doubted sheet is read again and again
constexpr int kPeriod = 90;       // after those, between bursts
constexpr int kBurst = 10;        // since one reading is spread over several

constexpr int kSearchesPerChange = 2;  // the first may have begun before it
constexpr int kMostAgainst = 3;  // votes, so that a view that slowly improves is not held back

}  // namespace

void LockState::lose() {
  enter(Phase::kLost);
}

void LockState::find() {
  if (phase_ == Phase::kLost) enter(Phase::kReturned);
}

void LockState::note_change() {
  restart_search();
  searches_owed_ = kSearchesPerChange;
  votes_ = std::max(votes_, -1);
  if (phase_ == Phase::kTrusted) enter(Phase::kChanged);
  if (phase_ == Phase::kDoubted) age_ = 0;
}

void LockState::note_stir() {
  if (phase_ != Phase::kDoubted) return;
  restart_search();
  age_ = 0;
}

void LockState::note_outcome(bool answered, bool undecided) {
  if (phase_ == Phase::kLost) return;
  if (phase_ == Phase::kReturned && answered && undecided && age_ < kLongestCheck) return;
  enter(!answered ? Phase::kDoubted : searches_owed_ > 0 ? Phase::kChanged : Phase::kTrusted);
}

void LockState::note_search_ended() {
  searches_owed_ = std::max(searches_owed_ - 1, 0);
}

bool LockState::vote(bool better) {
  // A reading that began before a change says nothing against those after it.
  if (!better && searches_owed_ == kSearchesPerChange) return false;
  votes_ = std::max(votes_ + (better ? 1 : -1), -kMostAgainst);
  return votes_ > 0;
}

void LockState::note_replaced() {
  votes_ = -1;
  corroborated_ = false;
  if (phase_ == Phase::kReturned) enter(Phase::kTrusted);
}

LockState::Remedies LockState::advance(bool urgent) {
  ++age_;
  ++frame_;
  const bool due = phase_ == Phase::kChanged ||
                   (phase_ == Phase::kDoubted && (age_ <= kEager || age_ % kPeriod < kBurst));
  const bool search = due || (phase_ == Phase::kDoubted && urgent);
  return {.reread = due, .search = search, .afresh = search && std::exchange(afresh_, false)};
}

/// Not for each of a run of changes, or no search would end.
void LockState::restart_search() {
  const bool in_a_run = frame_ < next_restart_;
  afresh_ |= !in_a_run;
  next_restart_ = frame_ + kBurst;
}

void LockState::enter(Phase phase) {
  if (std::exchange(phase_, phase) != phase) age_ = 0;
}

}  // namespace mazesolve
