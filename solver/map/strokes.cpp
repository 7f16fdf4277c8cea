#include "map/strokes.hpp"

#include <algorithm>
#include <numbers>
#include <optional>
#include <set>
#include <vector>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"

namespace mazesolve {
namespace {

/// Corridors from the nearest wall, beyond which a place is in a room.
constexpr float kOpenFloor = 0.85F;

class StrokeSorter {
 public:
  StrokeSorter(const Drawn& drawn, float corridor, int touch)
      : drawn_(drawn),
        corridor_(corridor),
        touch_(touch),
        whole_({}, drawn.walls.size()),
        clearance_(distances_to(drawn.walls, cvCeil(corridor) + 1)),
        free_(clearance_.beyond(static_cast<float>(touch), whole_)),
        near_ink_(local_max(drawn.ink & ~local_max(drawn.walls, 1), touch / 2)),
        stretches_(drawn.strokes & free_, Blobs::Joining::kCorners) {}

  /// The lines that run a long way without meeting a wall, or keep to the middle of a corridor.
  [[nodiscard]] cv::Mat1b attempts() const {
    constexpr float kLong = 1.6F;  // corridors: more than crosses one
    const Blobs lines(local_max(drawn_.strokes, touch_), Blobs::Joining::kCorners);
    const cv::Mat1b middle = clearance_.beyond(corridor_ / 4, whole_);
    const cv::Mat1b rooms = clearance_.beyond(kOpenFloor * corridor_, whole_) &
                            local_min(drawn_.inside, cvCeil(corridor_));
    std::set<int> long_ones;
    for (int stretch = 0; stretch < stretches_.size(); ++stretch) {
      const Blob& blob = stretches_[stretch];
      const Run& first = stretches_.runs(stretch).front();
      if (blob.extent() > kLong * corridor_ || !clear_of_edge(blob.box, whole_.size()))
        long_ones.insert(lines.at({first.begin, first.y}));
    }
    cv::Mat1b found(whole_.size(), 0);
    for (int line = 0; line < lines.size(); ++line) {
      cv::Mat1b own(whole_.size(), 0);
      lines.paint(line, own, 255);
      own &= drawn_.strokes;
      const bool along = long_ones.contains(line) || cv::countNonZero(own & ~middle) == 0;
      if (along && 3 * cv::countNonZero(own & rooms) < cv::countNonZero(own)) found |= own;
    }
    return found;
  }

  /// The straight lines of ink that lead from a stroke's contact with a wall to another wall.
  [[nodiscard]] cv::Mat1b crossings(const cv::Mat1b& attempts) const {
    constexpr int kRays = 64;
    cv::Mat1b found(whole_.size(), 0);
    const Blobs contacts(drawn_.strokes & ~free_, Blobs::Joining::kCorners);
    for (int contact = 0; contact < contacts.size(); ++contact) {
      const Run& first = contacts.runs(contact).front();
      const bool on_attempt = attempts(first.y, first.begin) != 0;
      const cv::Point2f from = contacts[contact].centre;
      for (int ray = 0; ray < kRays; ++ray) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(ray) / kRays;
        const cv::Point2f way(std::cos(angle), std::sin(angle));
        const std::optional<cv::Point> to = follow(from, way);
        if (to && (!on_attempt || crosses_attempt(from, *to, way))) cv::line(found, from, *to, 255);
      }
    }
    return local_max(found, touch_) & drawn_.ink & ~drawn_.walls;
  }

 private:
  [[nodiscard]] bool is_set(const cv::Mat1b& mask, cv::Point pixel) const {
    return whole_.contains(pixel) && mask(pixel) != 0;
  }

  /// The last pixel before a wall, if the ink runs right into one.
  [[nodiscard]] std::optional<cv::Point2f> foot_of(cv::Point2f at, cv::Point2f way) const {
    for (int step = 0; step <= touch_ + 1 && is_set(drawn_.ink, at); ++step, at += way) {
      if (is_set(drawn_.walls, at + way)) return at;
    }
    return std::nullopt;
  }

  /// An attempt may well graze one wall and then the other, but it does not run into them. Where
  /// it nearly fills the corridor, only a stroke that came later can be told from it.
  [[nodiscard]] bool crosses_attempt(cv::Point2f from, cv::Point2f to, cv::Point2f way) const {
    const std::optional<cv::Point2f> first = foot_of(from, -way);
    const std::optional<cv::Point2f> last = foot_of(to - way, way);
    if (!first || !last) return false;
    const cv::Point2f middle = (*first + *last) / 2;
    const auto reach = static_cast<float>(touch_);
    return (runs_along(*first + 3 * way, way) && runs_along(*last - 3 * way, way)) ||
           (any_near(drawn_.retraced, middle, reach));
  }

  /// Whether the ink at `point` is a line along `way`, and not the flank of one across it.
  [[nodiscard]] bool runs_along(cv::Point2f point, cv::Point2f way) const {
    constexpr float kWidest = 0.5F;  // corridors
    int width = 0;
    for (const cv::Point2f side : {cv::Point2f(-way.y, way.x), cv::Point2f(way.y, -way.x)}) {
      for (cv::Point2f at = point + side; is_set(drawn_.ink, at) && !is_set(drawn_.walls, at);
           at += side)
        ++width;
    }
    return static_cast<float>(width) < kWidest * corridor_;
  }

  /// Where a ray meets a wall again, if it is inked all the way and leads away from the walls as
  /// steeply as a line over a corridor does.
  [[nodiscard]] std::optional<cv::Point> follow(cv::Point2f from, cv::Point2f way) const {
    constexpr float kSteep = 0.36F;  // of its length; a line at right angles has a half
    cv::Point2f at = from;
    for (int step = 0; step < 2 * touch_ && !is_set(free_, at); ++step, at += way) {
      if (is_set(drawn_.walls, at)) return std::nullopt;
    }
    if (!is_set(free_, at)) return std::nullopt;
    float most = 0;
    for (; is_set(free_, at); at += way) {
      if (!is_set(near_ink_, at)) return std::nullopt;
      most = std::max(most, clearance_(at));
    }
    if (!whole_.contains(at)) return std::nullopt;
    const float span = distance(from, at) + clearance_(from) + clearance_(at);
    return most > std::min(kSteep * span, kOpenFloor * corridor_) ? std::optional<cv::Point>(at)
                                                                  : std::nullopt;
  }

  const Drawn& drawn_;
  float corridor_;
  int touch_;
  cv::Rect whole_;
  Distances clearance_;
  cv::Mat1b free_;  ///< the floor that touches no wall
  cv::Mat1b near_ink_;
  Blobs stretches_;  ///< of the strokes, on that floor
};

}  // namespace

SortedStrokes sort_strokes(const Drawn& drawn, float corridor, int touch) {
  const StrokeSorter sorter(drawn, corridor, touch);
  const cv::Mat1b attempts = sorter.attempts();
  const cv::Mat1b across = sorter.crossings(attempts);
  return {across, attempts & ~across};
}

}  // namespace mazesolve
