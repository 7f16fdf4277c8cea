// What there is against a reading, and whether another one is better.
#pragma once

#include <cstdint>
#include <optional>

#include "map/sheet_map.hpp"
#include "mazesolve/image.hpp"
#include "model/reading.hpp"
#include "session/retries.hpp"

namespace mazesolve {

/// What a reading is good for, from worst to best.
enum class Worth { kDoubtful, kNoEnds, kBlocked, kSolvable };

/// Each `map` is the one under review, and each `given` is in its pixels.
class Review {
 public:
  /// `reading` has just been made of `frame`, with this many given ends.
  Review(const Image& frame, const Reading& reading, int given_count);

  void note_findings(const SheetMap& map, const Findings& findings);
  /// `reason` is why the last search found no route, if it did not.
  void note_outcome(const SheetMap& map, Reason reason);

  struct Step {
    std::optional<Reading> better;  ///< of the same map, which is to replace the present one
    bool search = false;            ///< the frame should be searched for a new outline
  };
  /// This frame's share of the work. It costs nothing while there is nothing against the reading.
  Step advance(const SheetMap& map, const Sight& sight, const GivenEnds& given);
  /// Whether a reading can be trusted depends on the route. When the user has just given the second
  /// end, and the same picture reads otherwise with both, this is the replacement.
  std::optional<Reading> reconsider(const SheetMap& map, const GivenEnds& given);
  /// Whether `sighting`, of the sheet that is at `pose`, should replace the map.
  [[nodiscard]] bool prefers(const Reading& sighting, const SheetMap& map, const Pose& pose,
                             const GivenEnds& given) const;

 private:
  void renew_hope();
  Reading replace_by(Reading reading);
  [[nodiscard]] bool is_obscured(const SheetMap& map) const;
  [[nodiscard]] bool is_outdated(const Reading& reading, const Pose& pose) const;

  Retries retries_;
  std::optional<std::uint64_t> read_frame_;  ///< its fingerprint, while nothing else has changed
  int given_count_;
  Worth worth_ = Worth::kSolvable;
  bool was_solved_ = false;  ///< so if it is blocked now, that is not the reading's fault
  bool outline_in_doubt_ = false;

  // Of the present walls:
  bool reshaped_ = false;  ///< see `Findings`
  bool sharpened_ = false;
  bool covered_ = false;
  bool borne_out_ = false;  ///< a cover has come and gone, and left the sheet as it was read
};

}  // namespace mazesolve
