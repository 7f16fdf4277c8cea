// Operations on masks, against OpenCV and plain loops.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "image/imgproc.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"

#include "../targets.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

cv::Mat1b noise(int seed) {
  cv::RNG random(seed + 1);
  cv::Mat1b picture(random.uniform(1, 70), random.uniform(1, 150));
  random.fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

START_TEST(blobs_are_the_connected_pieces) {
  const cv::Mat1b mask = noise(_i) > 40 + _i * 37 % 180;
  const bool corners = _i % 2 == 0;
  const Blobs blobs(mask, corners ? Blobs::Joining::kCorners : Blobs::Joining::kSides);
  cv::Mat1i labels;
  cv::Mat1i stats;
  cv::Mat1d centres;
  ck_assert_int_eq(blobs.size() + 1,
                   cv::connectedComponentsWithStats(mask, labels, stats, centres, corners ? 8 : 4));
  int holes = 0;
  for (int index = 0; index < blobs.size(); ++index) {
    const cv::Point first(blobs.runs(index)[0].begin, blobs.runs(index)[0].y);
    const int label = labels(first);
    cv::Mat1b painted(mask.size(), uchar{0});
    blobs.paint(index, painted, 255);
    ck_assert_int_eq(cv::countNonZero(painted != (labels == label)), 0);
    ck_assert_int_eq(blobs.at(first), index);
    ck_assert_int_eq(blobs[index].area, stats(label, cv::CC_STAT_AREA));
    ck_assert(blobs[index].box ==
              cv::Rect(stats(label, 0), stats(label, 1), stats(label, 2), stats(label, 3)));
    ck_assert_double_eq_tol(blobs[index].centre.x, centres(label, 0), 0.01);
    std::vector<cv::Point> pixels;
    std::vector<cv::Point> hull;
    cv::findNonZero(painted, pixels);
    cv::convexHull(pixels, hull);
    ck_assert(std::ranges::is_permutation(blobs.hull(std::array{index}), hull));
    holes += blobs[index].holes;
  }
  cv::Mat1b background;
  cv::copyMakeBorder(~mask, background, 1, 1, 1, 1, cv::BORDER_CONSTANT, 255);
  ck_assert_int_eq(holes + 2, cv::connectedComponents(background, labels, corners ? 4 : 8));
}
END_TEST

START_TEST(runs_are_the_set_pixels) {
  const cv::Mat1b mask = noise(_i) > _i * 37 % 256;
  on_every_target([&](const char*) {
    cv::Mat1b painted(mask.size(), uchar{0});
    for (const Run& run : Runs(mask).all) {
      ck_assert(run.begin == 0 || painted(run.y, run.begin - 1) == 0);  // none is split
      painted.row(run.y).colRange(run.begin, run.end) = 255;
    }
    ck_assert_int_eq(cv::countNonZero(painted != mask), 0);
  });
}
END_TEST

START_TEST(a_stroke_has_its_length_at_any_angle) {
  cv::Mat1b mask(300, 300, uchar{0});
  const cv::Point half(cvRound(120 * std::cos(_i * 0.2)), cvRound(120 * std::sin(_i * 0.2)));
  cv::line(mask, cv::Point(150, 150) - half, cv::Point(150, 150) + half, 255, 3);
  ck_assert_float_eq_tol(Blobs(mask, Blobs::Joining::kCorners)[0].length, 246, 16);
}
END_TEST

START_TEST(local_extremes_are_dilation_and_erosion) {
  const cv::Mat1b picture = noise(_i);
  const int radius = _i * 3 % 41;
  const cv::Mat1b square(2 * radius + 1, 2 * radius + 1, 1);
  cv::Mat1b dilated;
  cv::Mat1b eroded;
  cv::dilate(picture, dilated, square);
  cv::erode(picture, eroded, square);
  on_every_target([&](const char*) {
    ck_assert_int_eq(cv::countNonZero(local_max(picture, radius) != dilated), 0);
    ck_assert_int_eq(cv::countNonZero(local_min(picture, radius) != eroded), 0);
  });
}
END_TEST

START_TEST(distances_are_exact_within_reach) {
  const cv::Mat1b mask = noise(_i) > 254 - _i % 3 * 8;
  const int reach = 1 + _i * 19 % (_i % 2 == 0 ? kMaxReach : 12);
  std::vector<cv::Point> set;
  cv::findNonZero(mask, set);
  cv::Mat1s expected(mask.size());
  cv::Mat1b beyond(mask.size());
  for (int i = 0; i < static_cast<int>(mask.total()); ++i) {
    const cv::Point here(i % mask.cols, i / mask.cols);
    int least = reach * reach + 1;
    for (const cv::Point point : set) least = std::min(least, (point - here).dot(point - here));
    beyond(here) = least > reach * reach ? 255 : 0;
    expected(here) = cv::saturate_cast<short>(std::sqrt(std::min(least, reach * reach)) *
                                              Distances::kStepsPerPixel);
  }
  on_every_target([&](const char*) {
    ck_assert_double_le(cv::norm(distances_to(mask, reach).steps, expected, cv::NORM_INF), 1);
    ck_assert_int_eq(
        cv::countNonZero(further_than(Runs(mask).all, reach, {{}, mask.size()}) != beyond), 0);
  });
}
END_TEST

}  // namespace

int run() {
  return run_suite("mask", {{blobs_are_the_connected_pieces, 30},
                            {runs_are_the_set_pixels, 30},
                            {a_stroke_has_its_length_at_any_angle, 8},
                            {local_extremes_are_dilation_and_erosion, 20},
                            {distances_are_exact_within_reach, 20}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
