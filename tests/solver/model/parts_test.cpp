// The floor's measures, and tasks that pause. Whole readings are tested through the finder.

#include <opencv2/core.hpp>
#include <stdexcept>

#include "model/floor.hpp"
#include "model/task.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

START_TEST(measuring_a_change_equals_measuring_afresh) {
  Floor floor;
  cv::Mat1b noise(5 + _i * 3, 9 + _i * 7);
  cv::RNG(_i + 1).fill(noise, cv::RNG::UNIFORM, 0, 256);
  floor.walls = noise > 250;
  floor.inside = cv::Mat1b(floor.walls.size(), 255);
  floor.pitch = 6;
  floor.margin = 1.5F;
  floor.measure();
  const cv::Rect area = cv::Rect(_i * 5 % floor.walls.cols, _i * 3 % floor.walls.rows, 7, 4) &
                        cv::Rect({}, floor.walls.size());
  floor.walls(area) = _i % 2 * 255;
  floor.measure(area);
  Floor fresh = floor.clone();
  fresh.measure();
  ck_assert_int_eq(cv::countNonZero(floor.clearance.steps != fresh.clearance.steps), 0);
  ck_assert_int_eq(cv::countNonZero(floor.open != fresh.open), 0);
}
END_TEST

Task<int> step(TimeSlicer& slicer, int value) {
  co_await slicer.before(2);
  if (value < 0) throw std::runtime_error("negative");
  co_return value;
}

Task<int> sum_down_to(TimeSlicer& slicer, int last) {
  int sum = 0;
  for (int value = 5; value >= last; --value) sum += co_await step(slicer, value);
  co_return sum;
}

START_TEST(a_task_pauses_when_its_stint_is_spent) {
  TimeSlicer slicer;
  Task<int> task = sum_down_to(slicer, 1);
  ck_assert(!slicer.run(task, 5) && slicer.spent() == 4);
  ck_assert(!slicer.run(task, 1) && slicer.spent() == 2);  // every time slice makes progress
  ck_assert(slicer.run(task, 5) == 15);

  try {
    slicer.finish(sum_down_to(slicer, -1));
    ck_abort_msg("the exception was lost");
  } catch (const std::runtime_error& error) {
    ck_assert_str_eq(error.what(), "negative");
  }
}
END_TEST

}  // namespace

int run() {
  return run_suite("model", {{measuring_a_change_equals_measuring_afresh, 20},
                             {a_task_pauses_when_its_stint_is_spent}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
