// The searches and the blank rectangle against Leptonica's, and colours against OpenCV's.
#include <allheaders.h>

#include <memory>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "draw/blank.hpp"
#include "image/rgb.hpp"
#include "image/wrap.hpp"
#include "plan/whole_frame.hpp"
#include "search/classic/lab.hpp"
#include "simulate/frame.hpp"
#include "simulate/maze.hpp"

#include "../suite.hpp"

namespace mazesolve {
namespace {

using Chain = std::vector<cv::Point>;

std::shared_ptr<PIX> to_pix(const cv::Mat1b& picture, int depth) {
  std::shared_ptr<PIX> pix(pixCreate(picture.cols, picture.rows, depth),
                           [](PIX* old) { pixDestroy(&old); });
  for (auto pixel = picture.begin(); pixel != picture.end(); ++pixel) {
    pixSetPixel(pix.get(), pixel.pos().x, pixel.pos().y, *pixel);
  }
  return pix;
}

// Leptonica lists a path from its goal.
Chain take_chain(PTA* points) {
  Chain chain(points == nullptr ? 0 : ptaGetCount(points));
  for (int i = 0; i < std::ssize(chain); ++i)
    ptaGetIPt(points, i, &chain.rbegin()[i].x, &chain.rbegin()[i].y);
  ptaDestroy(&points);
  return chain;
}

// The pixels of the path that is found, which must join the ends by level and upright lines.
Chain solve(const cv::Mat& picture, const Settings& settings, cv::Point start, cv::Point goal) {
  WholeFrame whole;
  const std::vector<cv::Point2f> path =
      whole.solve(wrap(picture), settings, {start, goal}).outcome.path;
  if (path.empty()) return {};
  ck_assert(cv::Point(path.front()) == start && cv::Point(path.back()) == goal);
  Chain chain{start};
  for (const cv::Point turn : path) {
    const cv::Point leg = turn - chain.back();
    ck_assert(leg.x == 0 || leg.y == 0);
    while (chain.back() != turn) chain.push_back(chain.back() + leg / std::abs(leg.x + leg.y));
  }
  return chain;
}

template <class StepCost>
double cost_of(const Chain& chain, StepCost step_cost) {
  double sum = 0;
  for (std::size_t i = 1; i < chain.size(); ++i) sum += step_cost(chain[i - 1], chain[i]);
  return sum;
}

// The least cost by Bellman and Ford's relaxation.
template <class StepCost>
double least_cost(cv::Size size, cv::Point start, cv::Point goal, StepCost step_cost) {
  cv::Mat1d costs(size, INFINITY);
  costs(start) = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto cost = costs.begin(); cost != costs.end(); ++cost) {
      for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        const cv::Point from = cost.pos() + step;
        if (!from.inside({{}, size}) || costs(from) + step_cost(from, cost.pos()) >= *cost)
          continue;
        *cost = costs(from) + step_cost(from, cost.pos());
        changed = true;
      }
    }
  }
  return costs(goal);
}

Settings settings_for(Algorithm algorithm, Cost cost) {
  Settings settings;
  settings.algorithm = algorithm;
  settings.cost = cost;
  return settings;
}

constexpr std::array kWeighted{Algorithm::kDijkstra, Algorithm::kAstar, Algorithm::kWavefront};

cv::Point anywhere(cv::Size size, cv::RNG& random) {
  return {random.uniform(1, size.width - 1), random.uniform(1, size.height - 1)};
}

START_TEST(shortest_paths_are_as_long_as_leptonicas) {
  cv::RNG random(_i + 1);
  const cv::Size size(random.uniform(50, 200), random.uniform(50, 200));
  const cv::Point start = anywhere(size, random);
  const cv::Point goal = anywhere(size, random);
  cv::Mat1b picture = sim::percolate(size, start, _i);
  cv::circle(picture, goal, 2, 255, cv::FILLED);
  const Chain expected = take_chain(pixSearchBinaryMaze(to_pix(~picture & 1, 1).get(), start.x,
                                                        start.y, goal.x, goal.y, nullptr));
  for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kDijkstra, Algorithm::kAstar,
                                    Algorithm::kWavefront, Algorithm::kDfs}) {
    const Chain chain = solve(picture, settings_for(algorithm, Cost::kWalls), start, goal);
    ck_assert(std::ranges::all_of(chain, [&](cv::Point pixel) { return picture(pixel) != 0; }));
    ck_assert(chain.empty() == expected.empty());
    if (algorithm != Algorithm::kDfs) ck_assert_uint_eq(chain.size(), expected.size());
  }
}
END_TEST

START_TEST(gradient_paths_cost_no_more_than_leptonicas) {
  cv::RNG random(_i + 1);
  cv::Mat1b picture(random.uniform(50, 90), random.uniform(50, 90));
  random.fill(picture, cv::RNG::UNIFORM, 0, 256);
  cv::blur(picture, picture, cv::Size(1, 1) * (1 + _i % 4));
  const cv::Point start = anywhere(picture.size(), random);
  const cv::Point goal = anywhere(picture.size(), random);
  const auto step_cost = [&](cv::Point from, cv::Point to) {
    return 1 + std::abs(picture(from) - picture(to));
  };
  const Chain theirs = take_chain(
      pixSearchGrayMaze(to_pix(picture, 8).get(), start.x, start.y, goal.x, goal.y, nullptr));
  const double least = least_cost(picture.size(), start, goal, step_cost);
  for (const Algorithm algorithm : kWeighted) {
    const double cost =
        cost_of(solve(picture, settings_for(algorithm, Cost::kGradient), start, goal), step_cost);
    ck_assert_double_le(cost, cost_of(theirs, step_cost));
    ck_assert_double_eq(cost, least);
  }
}
END_TEST

START_TEST(soft_walls_are_crossed_at_the_least_cost) {
  cv::RNG random(_i + 1);
  cv::Mat1b picture(40, 50);
  random.fill(picture, cv::RNG::UNIFORM, 0, 2);
  picture *= 255;
  const cv::Point start = anywhere(picture.size(), random);
  const cv::Point goal = anywhere(picture.size(), random);
  picture(start) = picture(goal) = 255;
  const int wall_cost = std::array{1, 3, 100, 65535}.at(_i % 4);
  const auto step_cost = [&](cv::Point /*from*/, cv::Point to) {
    return picture(to) == 0 ? wall_cost : 1;
  };
  const double least = least_cost(picture.size(), start, goal, step_cost);
  for (const Algorithm algorithm : kWeighted) {
    Settings settings = settings_for(algorithm, Cost::kSoftWalls);
    settings.wall_cost = wall_cost;
    ck_assert_double_eq(cost_of(solve(picture, settings, start, goal), step_cost), least);
  }
}
END_TEST

cv::Mat3f opencv_lab(const cv::Mat3b& picture, cv::ColorConversionCodes code) {
  cv::Mat3f lab;
  picture.convertTo(lab, CV_32F, 1.0 / 255);
  cv::cvtColor(lab, lab, code);
  return lab;
}

START_TEST(colours_are_opencvs) {
  cv::Mat3b rgb(1, 2000);
  cv::RNG(1).fill(rgb, cv::RNG::UNIFORM, 0, 256);
  rgb.colRange(0, 200) /= 10;
  cv::Mat3f lab(rgb.size());
  to_lab({rgb[0], rgb.total()}, {lab[0], lab.total()});
  ck_assert_double_lt(cv::norm(lab, opencv_lab(rgb, cv::COLOR_RGB2Lab), cv::NORM_INF), 0.6);

  const cv::Mat3b bgr(8, 8, cv::Vec3b(200, 120, 30));
  for (const Colorimetry colors : {sim::kCameraColors, Colorimetry{}, {0.2126, 0.0722, false}}) {
    sim::Frame frame(bgr, sim::Format::kYuy2, colors);
    read_rgb(frame.image(), rgb);
    ck_assert_double_le(cv::norm(rgb, cv::Mat3b(8, 8, cv::Vec3b(30, 120, 200)), cv::NORM_INF), 2);
  }
}
END_TEST

START_TEST(colour_costs_follow_the_difference) {
  cv::RNG random(_i + 1);
  cv::Mat3b picture(30, 40);
  random.fill(picture, cv::RNG::UNIFORM, 60, 200);
  const cv::Point start = anywhere(picture.size(), random);
  const cv::Point goal = anywhere(picture.size(), random);
  cv::Mat3b rgb;
  cv::cvtColor(picture, rgb, cv::COLOR_BGR2RGB);
  cv::Mat3f lab(rgb.size());
  to_lab({rgb[0], rgb.total()}, {lab[0], lab.total()});
  const auto fuzzy = [&](cv::Point from, cv::Point to) {
    return color_difference(lab(from), lab(to));
  };
  const auto strict = [&](cv::Point from, cv::Point to) {
    return fuzzy(from, to) < 55 ? 1 : INFINITY;
  };
  const double least = least_cost(picture.size(), start, goal, fuzzy);
  const double shortest = least_cost(picture.size(), start, goal, strict);
  for (const Algorithm algorithm : kWeighted) {
    const Chain chain = solve(picture, settings_for(algorithm, Cost::kColorFuzzy), start, goal);
    ck_assert_double_eq_tol(cost_of(chain, fuzzy), least, 0.5);
  }
  for (const Algorithm algorithm : {Algorithm::kBfs, Algorithm::kAstar, Algorithm::kWavefront}) {
    Settings settings = settings_for(algorithm, Cost::kColorStrict);
    settings.color_tolerance = 55;
    const Chain chain = solve(picture, settings, start, goal);
    ck_assert((chain.empty() ? INFINITY : cost_of(chain, strict)) == shortest);
  }
}
END_TEST

int leptonicas_blank_area(const cv::Mat1b& busy) {
  BOX* box = nullptr;
  ck_assert_int_eq(pixFindLargestRectangle(to_pix(busy, 1).get(), 0, &box, nullptr), 0);
  cv::Size size;
  boxGetGeometry(box, nullptr, nullptr, &size.width, &size.height);
  boxDestroy(&box);
  return size.area();
}

START_TEST(the_blank_beside_a_maze_is_as_large_as_leptonicas) {
  cv::RNG random(_i + 1);
  cv::Mat1b busy(random.uniform(8, 120), random.uniform(8, 120), uchar{0});
  cv::rectangle(busy, anywhere(busy.size(), random), anywhere(busy.size(), random), 1, cv::FILLED);
  ck_assert_int_eq(largest_blank(busy).area(), leptonicas_blank_area(busy));
}
END_TEST

// Leptonica keeps only one rectangle for each pixel, so among specks it can miss the largest.
START_TEST(the_blank_among_specks_is_the_largest_there_is) {
  cv::RNG random(_i + 1);
  cv::Mat1b busy(random.uniform(8, 60), random.uniform(8, 60), uchar{0});
  for (int i = 0; i < _i * _i / 4; ++i) busy(random(busy.rows), random(busy.cols)) = 1;
  int largest = 0;
  for (int top = 0; top < busy.rows; ++top) {
    cv::Mat1b columns = busy.row(top).clone();
    for (int bottom = top; bottom < busy.rows; ++bottom) {
      columns |= busy.row(bottom);
      for (int x = 0, run = 0; x < busy.cols; ++x) {
        run = columns(x) == 0 ? run + 1 : 0;
        largest = std::max(largest, run * (bottom - top + 1));
      }
    }
  }
  const cv::Rect blank = largest_blank(busy);
  ck_assert_int_eq(cv::countNonZero(busy(blank)), 0);
  ck_assert_int_eq(blank.area(), largest);
  ck_assert_int_ge(blank.area(), leptonicas_blank_area(busy));
}
END_TEST

int run() {
  setMsgSeverity(L_SEVERITY_ERROR);
  return test::run_suite("oracles", {{shortest_paths_are_as_long_as_leptonicas, 60},
                                     {gradient_paths_cost_no_more_than_leptonicas, 24},
                                     {soft_walls_are_crossed_at_the_least_cost, 40},
                                     {colours_are_opencvs},
                                     {colour_costs_follow_the_difference, 12},
                                     {the_blank_beside_a_maze_is_as_large_as_leptonicas, 40},
                                     {the_blank_among_specks_is_the_largest_there_is, 40}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
