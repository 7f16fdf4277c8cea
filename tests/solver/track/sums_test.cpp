// The tracker's hot loops, on every instruction set, against plain forms of them.
#include "track/sums.hpp"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "../targets.hpp"
// Check comes last.
#include "../suite.hpp"

namespace mazesolve {
namespace {

/// Fills a square at the start of `samples` with noise, and returns it as numbers.
template <class Samples>
cv::Mat1f fill(Samples& samples, int side, int least, int most, cv::RNG& random) {
  cv::Mat_<typename Samples::value_type> square(side, side, samples.data());
  random.fill(square, cv::RNG::UNIFORM, least, most + 1);
  cv::Mat1f numbers;
  square.convertTo(numbers, CV_32F);
  return numbers;
}

START_TEST(band_pass_is_a_narrow_blur_less_a_wide_one) {
  cv::RNG random(_i + 1);
  const int side = _i == 0 ? kMaxWindowSide : random.uniform(kPatchSamples, kMaxWindowSide);
  Window<std::uint8_t> luma{};
  const cv::Mat1f numbers = fill(luma, side, 0, 255, random);
  cv::Mat1f narrow;
  cv::Mat1f wide;
  cv::GaussianBlur(numbers, narrow, {3, 3}, 0);
  cv::blur(numbers, wide, {7, 7});
  const cv::Rect inner(kBandMargin, kBandMargin, side - 2 * kBandMargin, side - 2 * kBandMargin);
  const int limit = random.uniform(100, kPatchPeak);
  const cv::Mat1f expected(cv::max(cv::min(8 * (narrow(inner) - wide(inner)), limit), -limit));
  test::on_every_target([&](const char* target) {
    Window<std::int16_t> band{};
    band_pass(luma, side, limit, band);
    cv::Mat1f got;
    cv::Mat1s(side, side, band.data())({{}, inner.size()}).convertTo(got, CV_32F);
    ck_assert_msg(cv::norm(got, expected, cv::NORM_INF) < 1.5, "%s", target);
  });
}
END_TEST

START_TEST(correlation_is_normalised) {
  cv::RNG random(_i + 1);
  const int count = random.uniform(1, 40);
  const int side = count + kPatchSamples - 1;
  Window<std::int16_t> window{};
  Patch patch{};
  const cv::Mat1f numbers = fill(window, side, -kPatchPeak, kPatchPeak, random);
  const cv::Mat1f sought = fill(patch, kPatchSamples, -kPatchPeak, kPatchPeak, random);
  cv::Mat1f expected;
  cv::matchTemplate(numbers, sought, expected, cv::TM_CCORR_NORMED);
  test::on_every_target([&](const char* target) {
    cv::Mat1f scores(count, count);
    correlate(patch, window, side, count, scores[0]);
    ck_assert_msg(cv::norm(scores, expected, cv::NORM_INF) < 1e-4, "%s", target);
  });
}
END_TEST

START_TEST(filters_are_dot_products) {
  cv::RNG random(_i + 1);
  std::array<std::uint8_t, kPatchArea> luma{};
  Filters filters{};
  const cv::Mat1f numbers = fill(luma, kPatchSamples, 0, 255, random);
  const cv::Mat1f look = fill(filters.look, kPatchSamples, -kPatchPeak, kPatchPeak, random);
  std::array<cv::Mat1f, 2> slopes;
  std::array<cv::Mat1f, 2> differences;
  for (int axis = 0; axis < 2; ++axis) {
    slopes.at(axis) = fill(filters.slope.at(axis), kPatchSamples, -kPatchPeak, kPatchPeak, random);
    for (cv::Mat slope : {cv::Mat(slopes.at(axis)), cv::Mat(kPatchSamples, kPatchSamples, CV_16S,
                                                            filters.slope.at(axis).data())}) {
      cv::rectangle(slope, cv::Rect({}, slope.size()), 0);
    }
    cv::Sobel(numbers, differences.at(axis), CV_32F, 1 - axis, axis, 1);
  }
  test::on_every_target([&](const char* target) {
    const auto check = [&](float sum, double expected) {
      ck_assert_msg(std::abs(sum - expected) < 4, "%s: %f is not %f", target, sum, expected);
    };
    const FilterSums sums = apply_filters(filters, luma.data());
    check(sums.luma, cv::sum(numbers)[0]);
    check(sums.squares, numbers.dot(numbers));
    check(sums.look, look.dot(numbers));
    for (int axis = 0; axis < 2; ++axis) {
      check(sums.slope.at(axis), slopes.at(axis).dot(numbers));
      check(sums.slope_by_difference.at(axis)[0], slopes.at(axis).dot(differences[0]));
      check(sums.slope_by_difference.at(axis)[1], slopes.at(axis).dot(differences[1]));
    }
  });
}
END_TEST

START_TEST(columns_are_multiplied_in_pairs) {
  cv::RNG random(_i + 1);
  const int count = random.uniform(1, 50);
  cv::Mat1f columns(count, kColumnMultiple * random.uniform(1, 30));
  random.fill(columns, cv::RNG::UNIFORM, -1, 1);
  cv::Mat1d expected;
  cv::mulTransposed(columns, expected, false, cv::noArray(), 1, CV_64F);
  test::on_every_target([&](const char* target) {
    cv::Mat1d products(count, count);
    multiply_columns(columns[0], columns.cols, count, products[0]);
    ck_assert_msg(cv::norm(products, expected, cv::NORM_INF) < 1e-3, "%s", target);
  });
}
END_TEST

int run() {
  constexpr int kTrials = 10;
  return test::run_suite("track-sums", {{band_pass_is_a_narrow_blur_less_a_wide_one, kTrials},
                                        {correlation_is_normalised, kTrials},
                                        {filters_are_dot_products, kTrials},
                                        {columns_are_multiplied_in_pairs, kTrials}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
