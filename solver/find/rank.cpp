#include "find/rank.hpp"

#include <algorithm>
#include <cmath>

#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

bool are_in_one_place(const Candidate& a, const Candidate& b) {
  std::vector<cv::Point2f> common;
  return cv::intersectConvexConvex(a.hull, b.hull, common) > std::min(a.area(), b.area()) / 2;
}

/// Whether `part` is a whole maze that `whole` only adds its surroundings to. The margin between
/// the two then passes for a corridor, with ends of its own.
bool is_heart_of(const Contender& part, const Contender& whole) {
  constexpr double kSmaller = 0.9;    // of the area
  constexpr float kMostOfIt = 0.55F;  // of the walls' length
  return part.attempt.convincing() && part.attempt.reading.goal &&
         !part.attempt.leads_to_chamber() && part.read.area() < kSmaller * whole.read.area() &&
         part.read.length > kMostOfIt * whole.read.length;
}

bool is_positive_of(const Contender& maze, const Contender& negative) {
  return may_be_negative(negative) && maze.attempt.solved() && maze.attempt.convincing() &&
         maze.read.polarity != negative.read.polarity;
}

/// Whether `whole` may be just `part` with the clutter round it.
bool may_be_heart_of(const Candidate& part, const Candidate& whole) {
  constexpr float kAsPromising = 0.95F;
  constexpr float kWorthALook = 0.25F;  // of the strokes' length, which clutter adds much to
  return part.promise > kAsPromising * whole.promise && part.length > kWorthALook * whole.length &&
         part.area() < whole.area();
}

}  // namespace

bool outranks(const Contender& next, const Contender& best) {
  constexpr double kClearly = 1.03;  // times the merit: of two alike, the first stays
  // Exponents of the ratio of their areas. Between two readings of one drawing, size says little.
  constexpr double kSizeIfApart = 0.2;
  constexpr double kSizeInOnePlace = 0.04;
  const bool one_place = are_in_one_place(next.read, best.read);
  if (one_place && (is_heart_of(next, best) || is_positive_of(next, best))) return true;
  if (one_place && (is_heart_of(best, next) || is_positive_of(best, next))) return false;
  const double for_size =
      std::pow(next.read.area() / best.read.area(), one_place ? kSizeInOnePlace : kSizeIfApart);
  return next.attempt.merit() * for_size > kClearly * best.attempt.merit();
}

bool may_be_negative(const Contender& best) {
  constexpr float kAsWideAsFloor = 0.45F;  // pitches
  return best.attempt.reading.doubt == Reason::kCropped &&
         best.read.wall_width > kAsWideAsFloor * best.read.pitch;
}

bool may_rival(const Candidate& candidate, const Contender& best) {
  if (may_be_negative(best)) return candidate.polarity != best.read.polarity;
  return may_be_heart_of(candidate, best.surveyed);
}

}  // namespace mazesolve
