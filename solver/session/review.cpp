#include "session/review.hpp"

#include <algorithm>
#include <utility>

#include "find/finder.hpp"
#include "image/luma.hpp"
#include "session/ends.hpp"
#include "session/planner.hpp"

namespace mazesolve {
namespace {

constexpr int kEagerFrames = 45;    // after a restart, in which every frame is searched
constexpr int kLongestWait = 32;    // frames between attempts, once the first have failed
constexpr int kWaitInDoubt = 8;     // frames; a maze that becomes readable is not kept waiting
constexpr int kSearchBurst = 3;     // frames in a row, since a search is spread over several
constexpr int kGatheredFrames = 4;  // halves the noise, and is over before a hand has moved far
/// Map pixels that may be read again per frame, on average: about 1.5 ms.
constexpr int kPixelsPerFrame = 80'000;

}  // namespace

Worth worth_of(const Reading& reading, const GivenEnds& given) {
  if (reading.doubt != Reason::kNone) return Worth::kDoubtful;
  const auto pixel = [&](std::optional<cv::Point2f> point, const std::optional<End>& shown) {
    if (point) return reading.floor.snap(*point, catch_distance(reading));
    return shown ? std::optional(shown->at) : std::nullopt;
  };
  const std::optional<cv::Point> start = pixel(given.start, reading.start);
  const std::optional<cv::Point> goal = pixel(given.goal, reading.goal);
  if (!start || !goal) return Worth::kNoEnds;
  return are_joined(reading.floor, *start, *goal) ? Worth::kSolvable : Worth::kBlocked;
}

std::uint64_t fingerprint(const Image& frame) {
  constexpr int kRows = 48;                        // sampled, and as many pixels of each
  constexpr std::uint64_t kPrime = 0x100000001b3;  // as in the FNV hash
  std::uint64_t hash = 0;
  for (int i = 0; i < kRows * kRows; ++i) {
    // Each row is shifted a little, so that no upright line falls between the samples.
    const int x = ((i % kRows) * kRows + i / kRows) * frame.width / (kRows * kRows);
    const int y = (2 * (i / kRows) + 1) * frame.height / (2 * kRows);
    hash = (hash ^ *address_of(frame.channels[0], x, y)) * kPrime + 1;
  }
  return hash;
}

void Review::restart() {
  *this = {};
}

bool Review::is_eager() const {
  return age_ <= kEagerFrames;
}

bool Review::wants_search() const {
  return is_eager() || age_ % kLongestWait < kSearchBurst;
}

std::optional<Reading> Review::read_gathered(const Reading& earlier, const Sight& sight,
                                             const GivenEnds& given) {
  const cv::Size size = earlier.picture.luma.size();
  const std::int64_t longest = earlier.doubt != Reason::kNone ? kWaitInDoubt : kLongestWait;
  const std::int64_t wait = std::max<std::int64_t>(
      {std::min(read_at_, longest), kGatheredFrames, size.area() / kPixelsPerFrame});
  if (age_ <= read_at_ + wait - kGatheredFrames) return std::nullopt;
  exposure_.add(sight, size);
  if (exposure_.frames() < kGatheredFrames) return std::nullopt;
  read_at_ = age_;
  return read_again(earlier, std::exchange(exposure_, {}).picture(), given);
}

}  // namespace mazesolve
