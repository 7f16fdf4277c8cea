// Remembers what `Settings::follow_start` follows, from one lock to the next.
#pragma once

#include <optional>

#include "map/thing_follower.hpp"
#include "mazesolve/settings.hpp"

namespace mazesolve {

class FollowTarget {
 public:
  /// Forgets it when the settings point elsewhere. A ball may roll away before its maze is found,
  /// so unless one is `locked`, it is looked at in the frame itself.
  void update(const Image& frame, const Settings& settings, bool locked);

  std::optional<Likeness> likeness;

 private:
  struct Asked {
    std::optional<Point> start, sheet_start;
    bool operator==(const Asked&) const = default;
  };

  std::optional<Asked> asked_;
  cv::Size frame_size_;
};

}  // namespace mazesolve
