// Where a lock stands, and what work that calls for. It knows nothing of pictures.
#pragma once

#include <cstdint>

namespace mazesolve {

class LockState {
 public:
  enum class Phase {
    kTrusted,   ///< the reading has an answer, and the sheet looks as it was read
    kChanged,   ///< it has an answer, but may be out of date: the sheet is read again
    kDoubted,   ///< it has none: the sheet is read again, ever more seldom
    kLost,      ///< the sheet is out of sight, so any part of it may change
    kReturned,  ///< it is back, and its route waits until what has changed is known
  };

  /// What a frame is to be spent on, besides following the sheet.
  struct Remedies {
    bool reread = false;  ///< gather it into the next reading of the map
    bool search = false;  ///< go on searching for the outline
    bool afresh = false;  ///< a search that has begun is of an outdated frame
  };

  [[nodiscard]] Phase phase() const { return phase_; }

  [[nodiscard]] bool is_corroborated() const { return corroborated_; }

  // Events.
  void lose();
  void find();
  /// The sheet has come to look different, in a way that may tell more than the reading did.
  void note_change();
  /// It has begun to look different. A doubted reading does not wait for that to come to rest.
  void note_stir();
  /// What became of this frame: whether the reading has an answer, and whether a change that may
  /// prove an edit awaits its verdict.
  void note_outcome(bool answered, bool undecided);
  void note_search_ended();
  /// Counts another reading, and returns whether most of the recent ones were
  /// better than the present one. Of many readings of a faint line, one will pass by chance.
  bool vote(bool better);
  /// A later reading has agreed with the present one.
  void note_agreement() { corroborated_ = true; }
  /// Another reading has taken the present one's place.
  void note_replaced();

  /// Call it once for each frame that is analysed. An `urgent` doubt is never given a rest.
  Remedies advance(bool urgent);

 private:
  void enter(Phase phase);
  void restart_search();

  Phase phase_ = Phase::kTrusted;
  std::int64_t age_ = 0;   ///< frames in this phase, or since the last change
  int searches_owed_ = 0;  ///< since the last change
  int votes_ = -1;         ///< for a better reading; the present one counts against
  bool corroborated_ = false;
  bool afresh_ = false;
  std::int64_t frame_ = 0;
  std::int64_t next_restart_ = 0;  ///< the first frame in which a search may be begun again
};

}  // namespace mazesolve
