// The pose's fit, on matches that are made up.
#include "track/fit.hpp"

#include <vector>

#include "../suite.hpp"

namespace mazesolve {
namespace {

/// A level wall says nothing along x, and rounding leaves that nothing a little off: below zero
/// where the processor fuses multiplying and adding.
START_TEST(a_straight_wall_pulls_only_across_itself) {
  const cv::Matx22f rounded[] = {{-1e-5F, 0, 0, 200}, {0, 0.04F, 0.04F, 200}};
  const cv::Point2f shift(1, 0.5F);
  std::vector<Match> matches;
  for (int i = 0; i < 25; ++i) {
    const cv::Point2f corner = cv::Point(20 + i % 5 * 40, 20 + i / 5 * 40);
    matches.push_back({corner, corner + shift, cv::Matx22f::eye() * 200});
  }
  const cv::Point2f wall(100, 80);
  matches.push_back({wall, wall + shift + cv::Point2f(0, 0.2F), rounded[_i]});
  Shape shape;
  Fitter({200, 200}).fit(matches, Flex::kRigid, shape);
  ck_assert_double_lt(cv::norm(shape.pose.to_frame(wall) - wall - shift), 0.05);
  ck_assert(matches.back().squared({1, 0}) >= 0);
}
END_TEST

int run() {
  return test::run_suite("track-fit", {{a_straight_wall_pulls_only_across_itself, 2}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
