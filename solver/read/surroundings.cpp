#include "read/surroundings.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "mask/morphology.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {

bool has_pale_strokes(const Floor& floor, const SheetInk& ink, InkLevel firm) {
  constexpr float kStretch = 2;  // pitches
  const int pale = cv::countNonZero(floor.walls & (ink.beside < firm.faintest * ink.near));
  return static_cast<float>(pale) > kStretch * floor.pitch * floor.wall_width;
}

cv::Mat1b without_pale_surroundings(const Attempt& attempt, const Walls& firm) {
  constexpr float kMostOfIt = 0.6F;  // of the walls' length: otherwise it is the maze that is pale
  constexpr float kLeastCells = 2;
  // Walls that are pale from glare or blur cover no more of their area than the others do.
  constexpr float kLeastInk = 0.25F;  // of a picture's area
  constexpr float kDenser = 1.2F;     // times the maze's share
  const Reading& reading = attempt.reading;
  const Floor& floor = reading.floor;
  if (firm.length < kMostOfIt * attempt.likeness.length * floor.pitch) return {};
  const cv::Mat1b within = local_max(firm.floor.inside, cvCeil(floor.wall_width / 2));
  const auto is_within = [&](const std::optional<End>& end) {
    return end && within(end->kind == End::Kind::kMark ? cv::Point(end->centre) : end->at) != 0;
  };
  const bool ends_stand = attempt.solved() && !attempt.leads_to_chamber() &&
                          is_within(reading.start) && is_within(reading.goal);
  if (ends_stand) return {};
  const cv::Mat1b left_out = floor.inside & ~within;
  const auto area = static_cast<float>(cv::countNonZero(left_out));
  const auto inked_share = [&](const cv::Mat1b& part) {
    return share(cv::countNonZero(part & floor.walls), cv::countNonZero(part));
  };
  const bool is_picture =
      area > kLeastCells * floor.pitch * floor.pitch &&
      inked_share(left_out) > std::max(kLeastInk, kDenser * inked_share(within));
  return is_picture ? within : cv::Mat1b();
}

}  // namespace mazesolve
