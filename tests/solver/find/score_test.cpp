// The reader's score on a fixed set of generated scenes, each in its eight orientations. They are
// of every kind that the generator draws, covered and barely visible ones too, on seeds that
// training never uses.

#include <algorithm>
#include <cstdio>
#include <opencv2/core.hpp>

#include "mazesolve/mazesolve.hpp"
#include "simulate/training/example.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

constexpr int kSide = 480;
constexpr int kOrientations = 8;

/// The bits of `orientation` mirror x, mirror y, and then swap the two.
cv::Mat oriented(const cv::Mat& plane, int orientation) {
  cv::Mat result = plane.clone();
  if ((orientation & 1) != 0) cv::flip(result, result, 1);
  if ((orientation & 2) != 0) cv::flip(result, result, 0);
  return (orientation & 4) != 0 ? result.t() : result;
}

cv::Point2f mirrored(cv::Point2f point, int orientation) {
  return {(orientation & 1) != 0 ? kSide - 1 - point.x : point.x,
          (orientation & 2) != 0 ? kSide - 1 - point.y : point.y};
}

/// The path comes back in the example's own pixels.
std::pair<State, sim::Line> solve(const sim::Example& example, int orientation) {
  const auto swapped = [&](cv::Point2f at) {
    return (orientation & 4) != 0 ? cv::Point2f(at.y, at.x) : at;
  };
  const auto given = [&](cv::Point2f at) {
    at = swapped(mirrored(at, orientation));
    return Point{at.x, at.y};
  };
  Settings settings;
  if (!example.route.empty() && !example.shows_ends) {
    settings.start = given(example.route.front());
    settings.goal = given(example.route.back());
  }
  const SheetPicture picture{oriented(example.picture.luma, orientation),
                             oriented(example.picture.chroma, orientation),
                             {}};
  const Result result = Solver().process(as_image(picture), settings);
  sim::Line path;
  for (const Point point : result.path)
    path.push_back(mirrored(swapped(cv::Point2d(point.x, point.y)), orientation));
  return {result.state, path};
}

bool is_right(const sim::Example& example, sim::Line path) {
  const sim::Line& route = example.route;
  const float reach = 2.5F * example.pitch;  // a door may be several cells wide
  if (distance(path.front(), route.front()) > distance(path.back(), route.front()))
    std::ranges::reverse(path);
  if (distance(path.front(), route.front()) > reach ||
      distance(path.back(), route.back()) > reach ||
      length(path) > 1.25F * length(route) + 2 * reach) {
    return false;
  }
  for (const sim::Line& wall : example.walls) {
    for (std::size_t i = 1; i < wall.size(); ++i) {
      for (std::size_t j = 1; j < path.size(); ++j) {
        if (sim::distance(wall[i - 1], wall[i], path[j - 1], path[j]) == 0) return false;
      }
    }
  }
  return true;
}

/// It has a route, all of it is in the picture, and a camera could show its corridors.
bool is_fair(const sim::Example& example) {
  const auto within = [](const sim::Line& wall) {
    return cv::Rect2f(0, 0, kSide, kSide).contains(wall.front());
  };
  return !example.route.empty() && example.pitch > 8 && std::ranges::all_of(example.walls, within);
}

struct Score {
  int right = 0;
  int wrong = 0;
};

template <typename Wanted>
Score score(int scenes, Wanted wanted) {
  const sim::Assets assets;
  Score score;
  for (unsigned seed = 0; scenes > 0; ++seed) {
    const sim::Example example = sim::draw_example(sim::Framing::kScene, kSide, assets, seed);
    if (!wanted(example)) continue;
    --scenes;
    for (int orientation = 0; orientation < kOrientations; ++orientation) {
      const auto [state, path] = solve(example, orientation);
      if (state == State::kSolved && !example.route.empty() && is_right(example, path)) {
        ++score.right;
      } else if (state == State::kSolved || state == State::kUnsolvable) {
        ++score.wrong;
      }
    }
  }
  std::printf("%d right, %d wrong\n", score.right, score.wrong);
  std::fflush(stdout);
  return score;
}

START_TEST(solves_enough_mazes_and_misreads_few) {
  const Score mazes = score(100, is_fair);
  ck_assert_int_ge(mazes.right, 494);
  ck_assert_int_le(mazes.wrong, 51);
}
END_TEST

START_TEST(gives_no_answer_where_there_is_no_maze) {
  ck_assert_int_le(
      score(60, [](const sim::Example& example) { return example.walls.empty(); }).wrong, 1);
}
END_TEST

}  // namespace

int run() {
  return run_suite("find-score", {{solves_enough_mazes_and_misreads_few},
                                  {gives_no_answer_where_there_is_no_maze}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
