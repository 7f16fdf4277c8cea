#include "revise/rereader.hpp"

#include <opencv2/core.hpp>
#include <utility>

#include "mask/morphology.hpp"
#include "mask/samples.hpp"

namespace mazesolve {
namespace {

constexpr int kGatheredFrames = 4;  // halves the noise, and is over before a hand has moved far

/// Fills in the parts of `picture` that are covered now, but were seen before.
SheetPicture completed(SheetPicture picture, const SheetMap& map) {
  const Reading& reading = map.reading();
  if (map.watch() == nullptr || !map.watch()->has_unseen() || reading.unseen.empty())
    return picture;
  const SheetPicture& before = map.picture();
  const cv::Mat1b changed =
      enlarged(local_max(map.watch()->unseen(), 2), kPatchSide, {{}, picture.luma.size()});
  const cv::Mat1b seen = before.seen & ~local_max(reading.unseen, cvCeil(reading.floor.pitch));
  const cv::Mat1b common = seen & ~changed & reading.floor.inside;
  const double light =
      (cv::mean(picture.luma, common)[0] + 1) / (cv::mean(before.luma, common)[0] + 1);
  const cv::Mat1b remembered = seen & changed;
  cv::Mat1b(before.luma * light).copyTo(picture.luma, remembered);
  before.chroma.copyTo(picture.chroma, sampled(remembered, kChromaStep));
  picture.seen |= remembered;
  return picture;
}

}  // namespace

Rereader::Job::Job(const Reading& earlier, const SheetPicture& picture, const GivenEnds& given,
                   Reread reread)
    : task(reread(earlier, picture, given, slicer)) {}

std::optional<Reading> Rereader::advance(const SheetMap& map, const PosedFrame& posed,
                                         const GivenEnds& given, Reread reread) {
  const cv::Size size = map.picture().luma.size();
  if (!job_) {
    average_.add(posed, size);
    if (average_.frames() < kGatheredFrames) return std::nullopt;
    const SheetPicture picture = completed(std::exchange(average_, {}).picture(), map);
    job_ = std::make_unique<Job>(map.reading(), picture, given, reread);
  }
  std::unique_ptr<Job> job = std::move(job_);  // should the reading throw, it ends with its job
  std::optional<std::optional<Reading>> outcome = job->slicer.run(job->task, kTimeSlice);
  if (outcome && *outcome) (*outcome)->age = job->age + kGatheredFrames / 2;
  ++job->age;
  if (!outcome) job_ = std::move(job);
  return std::move(outcome).value_or(std::nullopt);
}

}  // namespace mazesolve
