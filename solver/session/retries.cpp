#include "session/retries.hpp"

#include <algorithm>
#include <utility>

#include "read/reader.hpp"

namespace mazesolve {
namespace {

// All in frames.
constexpr int kEagerFrames = 45;    // at first, in which every frame is searched
constexpr int kSearchPeriod = 90;   // after those
constexpr int kSearchBurst = 10;    // in a row, since one search is spread over several
constexpr int kGatheredFrames = 4;  // halves the noise, and is over before a hand has moved far
constexpr int kLongestWait = 32;    // between readings, once the first have failed
constexpr int kWaitInDoubt = 8;     // so that a maze that becomes readable is not kept waiting

/// Map pixels that may be read again per frame, on average.
constexpr int kPixelsPerFrame = 80'000;
/// Gathering a larger map would slow every frame, so it is left to the search.
constexpr int kMostPixels = 600'000;

}  // namespace

Retries::Job::Job(const Reading& earlier, const SheetPicture& picture, const GivenEnds& given)
    : task(read_again(earlier, picture, given, pace)) {}

bool Retries::is_eager() const {
  return age_ <= kEagerFrames;
}

bool Retries::wants_search() const {
  return is_eager() || age_ % kSearchPeriod < kSearchBurst;
}

std::optional<Reading> Retries::read_gathered(const Reading& earlier, const Sight& sight,
                                              const GivenEnds& given) {
  if (!job_) gather(earlier, sight, given);
  if (!job_) return std::nullopt;
  std::unique_ptr<Job> job = std::move(job_);  // should the reading throw, it ends with its job
  std::optional<std::optional<Reading>> outcome = job->pace.run(job->task, kStint);
  if (!outcome) job_ = std::move(job);
  return std::move(outcome).value_or(std::nullopt);
}

/// Adds a frame to the exposure if a reading is nearly due, and starts the job when it is.
void Retries::gather(const Reading& earlier, const Sight& sight, const GivenEnds& given) {
  const cv::Size size = earlier.picture.luma.size();
  if (size.area() > kMostPixels) return;
  const std::int64_t longest = earlier.doubt != Reason::kNone ? kWaitInDoubt : kLongestWait;
  const auto wait = std::max<std::int64_t>(
      {std::min(read_at_, longest), kGatheredFrames, size.area() / kPixelsPerFrame});
  if (age_ <= read_at_ + wait - kGatheredFrames) return;
  exposure_.add(sight, size);
  if (exposure_.frames() < kGatheredFrames) return;
  read_at_ = age_;
  job_ = std::make_unique<Job>(earlier, std::exchange(exposure_, {}).picture(), given);
}

}  // namespace mazesolve
