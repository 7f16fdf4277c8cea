#include "find/finder.hpp"

#include <algorithm>
#include <utility>

#include "find/search.hpp"
#include "image/copy.hpp"

namespace mazesolve {
namespace {

constexpr Work kPerFrame = 0.11e6;  // on average, with no maze in view
constexpr Work kMostCredit = 30 * kPerFrame;
constexpr Work kMostDebt = 4 * kPerFrame;  // so that clutter keeps a new maze waiting no longer
constexpr unsigned kSecondChance = 60;     // frames after which all that was refused is read again

}  // namespace

std::optional<Reading> find_maze(const Image& frame, const GivenEnds& given) {
  std::vector<Candidate> refused;
  TimeSlicer slicer;
  return slicer.finish(search_frame(frame, given, refused, slicer));
}

/// The search of one frame, of which it takes a copy if it outlives it.
struct Finder::Job {
  Job(const Image& current, const GivenEnds& given, std::vector<Candidate> earlier)
      : frame(current),
        refused(std::move(earlier)),
        task(search_frame(frame, given, refused, slicer)) {}

  Image frame;
  std::vector<std::uint8_t> pixels;
  std::vector<Candidate> refused;
  TimeSlicer slicer;
  Task<std::optional<Reading>> task;
  int age = 0;  ///< frames
};

Finder::Finder() = default;
Finder::~Finder() = default;
Finder::Finder(Finder&&) noexcept = default;
Finder& Finder::operator=(Finder&&) noexcept = default;

std::optional<Reading> Finder::search(const Image& frame, const GivenEnds& given) {
  ++frames_;
  credit_ = std::clamp(credit_ + kPerFrame, -kMostDebt, kMostCredit);
  if (job_ && (job_->frame.width != frame.width || job_->frame.height != frame.height)) {
    job_.reset();
  }
  if (!job_ && credit_ < 0) return std::nullopt;
  if (!job_ && frames_ > kSecondChance) {
    refused_.clear();
    frames_ = 0;
  }
  // Should the search throw, it ends with its job.
  std::unique_ptr<Job> job = job_ ? std::move(job_) : std::make_unique<Job>(frame, given, refused_);
  std::optional<std::optional<Reading>> outcome = job->slicer.run(job->task, kTimeSlice);
  credit_ -= job->slicer.spent();
  if (!outcome) {
    if (job->age++ == 0) job->frame = copy_of(frame, job->pixels);
    job_ = std::move(job);
    return std::nullopt;
  }
  ++searches_;
  refused_ = std::move(job->refused);
  std::optional<Reading>& found = *outcome;
  if (found) found->age = job->age;
  return std::move(found);
}

void Finder::hurry() {
  *this = {};
  credit_ = kMostCredit;
}

}  // namespace mazesolve
