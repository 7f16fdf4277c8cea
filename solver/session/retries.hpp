// Paces the attempts at a better reading: often at first, and seldom while nothing happens.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "map/exposure.hpp"
#include "map/sight.hpp"
#include "model/reading.hpp"
#include "model/task.hpp"

namespace mazesolve {

class Retries {
 public:
  /// Counts a frame in which a better reading is wanted.
  void advance() { ++age_; }

  /// Whether they are still frequent.
  [[nodiscard]] bool is_eager() const;
  /// Whether this frame should be searched for a new outline.
  [[nodiscard]] bool wants_search() const;
  /// Gathers frames, and now and then reads their mean, a stint in each call. `given` is in map
  /// pixels.
  std::optional<Reading> read_gathered(const Reading& earlier, const Sight& sight,
                                       const GivenEnds& given);

 private:
  struct Job {
    Job(const Reading& earlier, const SheetPicture& picture, const GivenEnds& given);
    Pace pace;
    Task<std::optional<Reading>> task;
  };

  void gather(const Reading& earlier, const Sight& sight, const GivenEnds& given);

  std::unique_ptr<Job> job_;
  Exposure exposure_;
  std::int64_t age_ = 0;      ///< frames
  std::int64_t read_at_ = 0;  ///< the age at the last reading
};

}  // namespace mazesolve
