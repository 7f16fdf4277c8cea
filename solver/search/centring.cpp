#include "search/centring.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <vector>

#include "search/clearance.hpp"

namespace mazesolve {
namespace {

/// The most that smoothing moves a knot in a round, as a share of its clearance: the line must not
/// tighten round the end of a wall faster than it is pushed away.
constexpr float kMaxPull = 0.25F;
/// The most clearance that a knot seeks, as a multiple of what its neighbours can have.
constexpr float kBeyondDoor = 1.05F;
constexpr float kTiny = 1e-3F;  // pixels; it keeps divisors from zero

/// The line, with an array for each quantity, so that its loops run on vectors.
class Thread {
 public:
  Thread(const Floor& floor, std::span<const Knot> knots)
      : floor_(floor),
        clearance_(floor),
        last_(static_cast<int>(knots.size()) - 1),
        padded_(cv::alignSize(knots.size(), Clearance::kBatch)) {
    for (Values* values : {&x_, &y_, &pulled_x_, &pulled_y_, &across_x_, &across_y_, &here_,
                           &look_x_, &look_y_, &to_ridge_, &ridge_}) {
      values->resize(padded_);
    }
    for (int i = 0; i <= last_; ++i) {
      x_[i] = knots[i].at.x;
      y_[i] = knots[i].at.y;
    }
  }

  [[nodiscard]] cv::Point2f at(int i) const { return {x_[i], y_[i]}; }

  /// Draws each knot toward its neighbours.
  void pull() {
    clearance_.at(x_, y_, here_);
    for (int i = 1; i < last_; ++i) {
      const cv::Point2f pull = (at(i - 1) + at(i + 1)) * 0.25F - at(i) * 0.5F;
      const float most = kMaxPull * here_[i];
      const float wanted = length(pull);
      const float share = most / (most + kTiny + positive_part(wanted - most - kTiny));
      pulled_x_[i] = x_[i] + pull.x * share;
      pulled_y_[i] = y_[i] + pull.y * share;
    }
    for (int i = 1; i < last_; ++i) {
      const cv::Point2f along = at(i + 1) - at(i - 1);
      const float scale = 1 / (length(along) + kTiny);
      across_x_[i] = -along.y * scale;
      across_y_[i] = along.x * scale;
    }
  }

  /// Across a corridor the clearance is a roof with slopes of 1, whose ridge two samples locate.
  void find_ridge() {
    const float enough = middle_clearance(floor_);
    clearance_.at(pulled_x_, pulled_y_, here_);
    const auto look_aside = [&](float sign, Values& seen) {
      for (std::size_t i = 0; i < padded_; ++i) {
        const float look = sign * lesser(here_[i], enough / 2);
        look_x_[i] = pulled_x_[i] + across_x_[i] * look;
        look_y_[i] = pulled_y_[i] + across_y_[i] * look;
      }
      clearance_.at(look_x_, look_y_, seen);
    };
    look_aside(1, to_ridge_);
    look_aside(-1, ridge_);
    for (int i = 1; i < last_; ++i) {
      to_ridge_[i] = (to_ridge_[i] - ridge_[i]) / 2;
      ridge_[i] = here_[i] + std::abs(to_ridge_[i]);
    }
    ridge_[0] = ridge_[last_] = enough;
  }

  /// The push ends at the middle's clearance, so that rooms and side openings do not attract it,
  /// and near that of a narrow door beside it, so that it does not zigzag between doors.
  void push() {
    const float enough = middle_clearance(floor_);
    for (int i = 1; i < last_; ++i) {
      const float door = lesser(ridge_[i - 1], ridge_[i + 1]);
      const float wanted = positive_part(lesser(enough, kBeyondDoor * door) - here_[i]);
      to_ridge_[i] = std::copysign(lesser(std::abs(to_ridge_[i]), wanted), to_ridge_[i]);
    }
    for (int i = 1; i < last_; ++i) {
      const cv::Point2f to = clearance_.within(
          {pulled_x_[i] + across_x_[i] * to_ridge_[i], pulled_y_[i] + across_y_[i] * to_ridge_[i]});
      if (floor_.open(cv::Point(to)) == 0) continue;
      x_[i] = to.x;
      y_[i] = to.y;
    }
  }

 private:
  using Values = std::vector<float>;

  // Without comparisons, which would keep the compiler from using vectors.
  static float positive_part(float value) { return (value + std::abs(value)) / 2; }
  static float lesser(float a, float b) { return a - positive_part(a - b); }

  const Floor& floor_;
  Clearance clearance_;
  int last_;
  std::size_t padded_;
  Values x_, y_;
  Values pulled_x_, pulled_y_;
  Values across_x_, across_y_;  ///< of length 1
  Values look_x_, look_y_;
  Values here_;      ///< the clearance
  Values to_ridge_;  ///< along `across`
  Values ridge_;     ///< the clearance there
};

}  // namespace

void centre(const Floor& floor, int rounds, std::span<Knot> knots) {
  Thread line(floor, knots);
  for (int round = 0; round < rounds; ++round) {
    line.pull();
    line.find_ridge();
    line.push();
  }
  for (int i = 0; i < std::ssize(knots); ++i) knots[i].at = line.at(i);
}

}  // namespace mazesolve
