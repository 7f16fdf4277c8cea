// When a reading is worth trying to better, and whether another one is better.
#pragma once

#include <cstdint>
#include <optional>

#include "find/reading.hpp"
#include "map/exposure.hpp"
#include "map/sight.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve {

/// What a reading is good for, from worst to best.
enum class Worth { kDoubtful, kNoEnds, kBlocked, kSolvable };

/// `given` is in the reading's map pixels.
Worth worth_of(const Reading& reading, const GivenEnds& given);

/// The same for equal frames, and almost surely not for two from a camera.
std::uint64_t fingerprint(const Image& frame);

/// Paces the attempts at a better reading: often at first, and seldom while nothing happens.
class Review {
 public:
  /// There is new cause for hope.
  void restart();
  /// Counts a frame in which a better reading is wanted.
  void advance() { ++age_; }

  /// Whether the attempts are still frequent.
  [[nodiscard]] bool is_eager() const;
  /// Whether this frame should be searched for a new outline.
  [[nodiscard]] bool wants_search() const;
  /// Gathers frames, and now and then reads their mean. `given` is in map pixels.
  std::optional<Reading> read_gathered(const Reading& earlier, const Sight& sight,
                                       const GivenEnds& given);

 private:
  Exposure exposure_;
  std::int64_t age_ = 0;  ///< frames
  std::int64_t read_at_ = 0;
};

}  // namespace mazesolve
