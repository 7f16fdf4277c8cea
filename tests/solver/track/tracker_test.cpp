// The tracker against the simulator's truth.
#include "track/tracker.hpp"

#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/wrap.hpp"
#include "lock.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"
// Check comes last.
#include "../suite.hpp"

namespace mazesolve {
namespace {

constexpr std::array kShapes{sim::Shape::kSquare, sim::Shape::kCircular, sim::Shape::kHexagonal};
constexpr std::array kPens{sim::Pen::kPrint, sim::Pen::kBold, sim::Pen::kSketch, sim::Pen::kChalk};

sim::MazeSpec maze_for(int trial, int cells) {
  return {.shape = kShapes.at(trial % kShapes.size()), .cells = cells, .seed = 1U + trial};
}

sim::Look look_for(int trial) {
  return {.pen = kPens.at(trial % kPens.size())};
}

/// A tracker locked on a sheet, and a camera to show it more.
class Rig {
 public:
  Rig(const sim::Sheet& sheet, const sim::Shot& shot, float pitch = 16)
      : reading(test::true_reading(sheet, shot, film(sheet, shot), 0, pitch)),
        tracker(reading),
        pins_(sheet, shot, reading.pose) {}

  Image film(const sim::Sheet& sheet, const sim::Shot& shot) {
    camera_.film(sheet, shot, frame_);
    return wrap(frame_);
  }
  bool follow(const sim::Sheet& sheet, const sim::Shot& shot) {
    return tracker.follow(film(sheet, shot));
  }
  [[nodiscard]] std::vector<cv::Point2f> errors(const sim::Sheet& sheet,
                                                const sim::Shot& shot) const {
    return pins_.errors(sheet, shot, tracker.pose());
  }
  /// In pitches.
  [[nodiscard]] double worst_error(const sim::Sheet& sheet, const sim::Shot& shot) const {
    const float scale = sim::Projection(sheet, shot).scale_at(sheet.bounds().tl());
    return cv::norm(errors(sheet, shot), cv::NORM_INF) / (scale * sheet.pitch());
  }

 private:
  sim::Camera camera_;
  cv::Mat4b frame_;

 public:
  Reading reading;
  Tracker tracker;

 private:
  test::Pins pins_;
};

constexpr std::array kScenes{"tripod",  "handheld", "shaky",  "tilt",         "spin",
                             "curl",    "close-up", "shadow", "wide-angle",   "glare",
                             "flicker", "dim",      "focus",  "passing-hand", "resting-hand"};

START_TEST(it_holds_still_on_the_paper) {
  const char* scene = kScenes.at(_i);
  const sim::Clip clip(scene, maze_for(_i, 12), {640, 480}, look_for(_i));
  Rig rig(*clip.at(0).sheet, clip.at(0).shot);
  std::vector<cv::Point2f> before = rig.errors(*clip.at(0).sheet, clip.at(0).shot);
  double jitter = 0;
  for (int frame = 1; frame < clip.frames(); ++frame) {
    const sim::Moment moment = clip.at(frame);
    ck_assert_msg(rig.follow(*moment.sheet, moment.shot), "%s: lost in %d", scene, frame);
    const double error = rig.worst_error(*moment.sheet, moment.shot);
    ck_assert_msg(error < 0.1, "%s: %g pitches off in %d", scene, error, frame);
    const std::vector<cv::Point2f> now = rig.errors(*moment.sheet, moment.shot);
    for (std::size_t i = 0; i < now.size(); ++i) jitter += cv::norm(now[i] - before[i]);
    before = now;
  }
  const cv::Size2d map = rig.reading.picture.luma.size();
  const cv::Vec3d middle =
      rig.tracker.pose().homography * cv::Vec3d(map.width / 2, map.height / 2, 1);
  ck_assert_double_eq_tol(middle[2], 1, 1e-9);  // or the homography's scale would overflow in time
  jitter /= static_cast<double>(before.size()) * clip.frames();
  ck_assert_msg(jitter < 0.1, "%s: jitter of %g pixels", scene, jitter);
}
END_TEST

START_TEST(it_holds_a_small_maze_of_hairlines) {
  const sim::Clip clip("shaky", maze_for(_i, 4 + _i), {640, 480},
                       {.pitch = 64, .wall_width = 0.02F});
  Rig rig(*clip.at(0).sheet, clip.at(0).shot);
  for (int frame = 1; frame < 20; ++frame) {
    const sim::Moment moment = clip.at(frame);
    ck_assert_msg(rig.follow(*moment.sheet, moment.shot), "lost in %d", frame);
    ck_assert_double_lt(rig.worst_error(*moment.sheet, moment.shot), 0.05);
  }
}
END_TEST

/// Rows are skipped in a large frame, which a level wall must survive.
START_TEST(it_holds_a_level_maze_in_a_large_frame) {
  const sim::Sheet sheet({.cells = 20}, {.pitch = 96, .wall_width = _i == 0 ? 0.06F : 0.12F});
  sim::Shot shot{.size = {2200, 2200}, .fill = 0.85};
  Rig rig(sheet, shot);
  for (int frame = 1; frame <= 4; ++frame) {
    shot.shift.y += 1.3 / shot.size.height;
    ck_assert(rig.follow(sheet, shot));
    ck_assert_double_lt(rig.worst_error(sheet, shot), 0.01);
  }
}
END_TEST

START_TEST(it_is_never_a_cell_off_after_a_jolt) {
  const sim::Sheet sheet(maze_for(_i, std::array{18, 30, 64, 45}.at(_i % 4)));
  sim::Shot shot{.size = {1280, 720}};
  Rig rig(sheet, shot);
  cv::RNG random(_i + 1);
  for (int frame = 1; frame <= 6; ++frame) {
    const double angle = random.uniform(0., 2 * CV_PI);
    const cv::Point2d move = cv::Point2d(std::cos(angle), std::sin(angle)) * 34;
    shot.shift += cv::Point2d(move.x / shot.size.width, move.y / shot.size.height);
    shot.motion = move / 3;
    shot.roll += random.uniform(-4., 4.);
    ck_assert_msg(rig.follow(sheet, shot), "lost in %d", frame);
    ck_assert_double_lt(rig.worst_error(sheet, shot), 0.3);
  }
}
END_TEST

START_TEST(it_holds_under_a_hand_but_not_on_another_maze) {
  sim::MazeSpec spec = maze_for(_i, 6 + _i);
  const sim::Sheet sheet(spec, look_for(_i));
  spec.seed += 100;
  const sim::Sheet other(spec, look_for(_i));
  sim::Shot shot;
  Rig rig(sheet, shot);
  shot.noise_seed = 1;
  ck_assert(!rig.follow(other, shot));
  ck_assert(!rig.follow(other, shot));
  ck_assert(rig.follow(sheet, shot));

  shot.hand = {
      .palm = (sheet.bounds().tl() + sheet.bounds().br()) / 2, .direction = 50. * _i, .size = 0.45};
  shot.roll = 0.5;
  ck_assert(rig.follow(sheet, shot));
  ck_assert_double_lt(rig.worst_error(sheet, shot), 0.1);
  ck_assert(!rig.follow(other, shot));
}
END_TEST

START_TEST(it_lets_go_of_a_sheet_that_leaves_and_finds_it_nearby) {
  const sim::Sheet sheet(maze_for(_i, 14));
  sim::Shot shot;
  Rig rig(sheet, shot);
  shot.sheet_present = false;
  ck_assert(!rig.follow(sheet, shot));
  ck_assert(rig.tracker.pose().homography == rig.reading.pose.homography);
  shot.sheet_present = true;
  shot.shift = {0.17, -0.1};
  ck_assert(rig.follow(sheet, shot));
  ck_assert_double_lt(rig.worst_error(sheet, shot), 0.1);
}
END_TEST

START_TEST(a_sheet_that_rushes_out_is_placed_rightly_or_not_at_all) {
  const sim::Clip clip("leave-return", maze_for(_i, 12), {640, 480}, look_for(_i));
  Rig rig(*clip.at(0).sheet, clip.at(0).shot);
  const cv::Point2f corner = rig.reading.bounds.br();  // the first to leave
  const cv::Point2f on_sheet = sim::Projection(*clip.at(0).sheet, clip.at(0).shot)
                                   .to_sheet(rig.reading.pose.to_frame(corner));
  for (int frame = 1; frame < 40; ++frame) {
    const sim::Moment moment = clip.at(frame);
    if (!rig.follow(*moment.sheet, moment.shot)) continue;
    const cv::Point2f placed =
        sim::Projection(*moment.sheet, moment.shot).to_sheet(rig.tracker.pose().to_frame(corner));
    ck_assert_msg(cv::norm(placed - on_sheet) < 0.4 * moment.sheet->pitch(), "%g off in %d",
                  cv::norm(placed - on_sheet), frame);
  }
}
END_TEST

START_TEST(it_holds_a_sheet_that_is_half_out_of_view) {
  const sim::Sheet sheet;
  sim::Shot shot;
  Rig rig(sheet, shot);
  for (int frame = 1; frame <= 20; ++frame) {
    shot.shift.x = frame * 0.025;
    ck_assert(rig.follow(sheet, shot));
  }
  ck_assert_double_lt(rig.worst_error(sheet, shot), 0.1);
}
END_TEST

START_TEST(it_recognises_its_maze_at_any_turn_and_no_other) {
  sim::MazeSpec spec = maze_for(_i, 8 + 3 * _i);
  const sim::Sheet sheet(spec, look_for(_i));
  spec.seed += 100;
  const sim::Sheet other(spec, look_for(_i));
  Rig rig(sheet, {.size = {960, 720}});
  const sim::Shot shot{.size = {960, 720},
                       .fill = 0.6,
                       .shift = {0.1, 0},
                       .roll = 67. * _i,
                       .tilt = 20,
                       .curl = 0.05};
  const double turn = spec.shape == sim::Shape::kCircular ? 35. * _i : 90. * _i;
  Image frame = rig.film(other, shot);
  ck_assert(!rig.tracker.recognise(frame, test::true_reading(other, shot, frame, turn)));
  frame = rig.film(sheet, shot);
  ck_assert(rig.tracker.recognise(frame, test::true_reading(sheet, shot, frame, turn)));
  ck_assert_double_lt(rig.worst_error(sheet, shot), 0.15);
}
END_TEST

START_TEST(it_follows_the_refreshed_picture) {
  const sim::Sheet first;
  const sim::Sheet second({.seed = 2});
  sim::Shot shot;
  Rig rig(first, shot);
  const cv::Mat1b luma = test::true_reading(second, shot, rig.film(second, shot)).picture.luma;
  const cv::Rect top(0, 0, luma.cols, luma.rows / 2);
  const cv::Rect bottom(0, top.height, luma.cols, luma.rows - top.height);
  rig.tracker.refresh(luma, top);
  rig.tracker.refresh(luma, bottom);
  shot.roll = 2;
  ck_assert(!rig.follow(first, shot));
  ck_assert(rig.follow(second, shot));
}
END_TEST

START_TEST(a_repeated_frame_keeps_the_very_same_pose) {
  const sim::Sheet sheet;
  Rig rig(sheet, {});
  const Image frame = rig.film(sheet, {.shift = {0.01, 0}, .roll = 2});
  ck_assert(rig.tracker.follow(frame));
  const Pose pose = rig.tracker.pose();
  for (int repeat = 0; repeat < 3; ++repeat) {
    ck_assert(rig.tracker.follow(frame));
    ck_assert(rig.tracker.pose().homography == pose.homography);
    ck_assert(rig.tracker.pose().bend.data == pose.bend.data);
  }
}
END_TEST

/// A maze with walls and corridors of one pixel, and no margin.
cv::Mat1b bitmap_maze(int side, unsigned seed) {
  cv::RNG random(seed);
  cv::Mat1b picture = cv::Mat1b::zeros(side, side);
  for (int y = 1; y < side - 1; y += 2) {
    for (int x = 1; x < side - 1; x += 2) {
      picture(y, x) = 255;
      const bool up = x == 1 || (y > 1 && random.uniform(0, 2) == 0);
      picture(up ? y - 1 : y, up ? x : x - 1) = 255;
    }
  }
  return picture;
}

START_TEST(a_still_bitmap_does_not_drift) {
  constexpr int kBorder = 5;
  const int side = std::array{10, 21, 101, 2001}.at(_i);
  const cv::Mat1b picture = bitmap_maze(side, 1);
  Reading reading;
  reading.pose.homography = {1, 0, -kBorder, 0, 1, -kBorder, 0, 0, 1};
  reading.bounds = cv::Rect(kBorder, kBorder, side, side);
  reading.floor.pitch = 2;
  reading.floor.wall_width = 1;
  sample_luma(wrap(picture), reading.pose, {0, 0, side + 2 * kBorder, side + 2 * kBorder},
              reading.picture.luma);
  Tracker tracker(reading);
  for (const cv::Mat1b& other : {bitmap_maze(side, 2), cv::Mat1b(side, side, 255)}) {
    ck_assert(tracker.follow(wrap(picture)));
    ck_assert(tracker.pose().homography == reading.pose.homography && tracker.pose().bend.empty());
    ck_assert(!tracker.follow(wrap(other)));
  }
}
END_TEST

/// Its holes are as far apart as an anchor's samples, so no frame looks just like the map.
START_TEST(it_holds_a_maze_on_pegboard) {
  constexpr int kPitch = 240;  // frame pixels
  constexpr double kShrink = 4.7;
  cv::Mat1b board(1500, 1500, 170);
  const int spacing = 23 + 3 * _i;
  for (int y = 0; y < board.rows; y += spacing) {
    for (int x = 0; x < board.cols; x += spacing) cv::circle(board, {x, y}, 4, 20, cv::FILLED);
  }
  cv::Mat1b floor;
  cv::resize(bitmap_maze(11, 1), floor, {}, kPitch / 2., kPitch / 2., cv::INTER_NEAREST);
  cv::dilate(floor, floor, cv::Mat1b(kPitch / 3, kPitch / 3, 1));
  const cv::Rect maze({90, 90}, floor.size());
  board(maze).setTo(140, ~floor);
  Reading reading;
  reading.pose.homography = scaling(kShrink, kShrink);
  reading.bounds = cv::Rect2d(cv::Point2d(maze.tl()) / kShrink, cv::Point2d(maze.br()) / kShrink);
  reading.floor.pitch = kPitch / kShrink;
  reading.floor.wall_width = reading.floor.pitch / 6;
  sample_luma(wrap(board), reading.pose, {0, 0, 315, 315}, reading.picture.luma);
  Tracker tracker(reading);
  for (int shift = 0; shift < 10; ++shift) {
    const cv::Mat1b frame = board({shift, shift / 2, 1490, 1490});
    ck_assert_msg(tracker.follow(wrap(frame)), "lost in %d", shift);
    const cv::Point2f moved =
        reading.pose.to_frame({150, 150}) - tracker.pose().to_frame({150, 150});
    ck_assert_double_eq_tol(moved.x, shift, kShrink);
  }
}
END_TEST

START_TEST(it_follows_a_sparse_drawing) {
  const sim::Sheet sheet({.shape = sim::Shape::kEmpty, .cells = 4},
                         {.pitch = 150, .wall_width = 0.02F});
  sim::Shot shot;
  Rig rig(sheet, shot, 150);
  for (int frame = 1; frame <= 10; ++frame) {
    shot.shift.x += 0.01;
    shot.roll += 1;
    ck_assert(rig.follow(sheet, shot));
    ck_assert_double_lt(cv::norm(rig.errors(sheet, shot), cv::NORM_INF), 1);
  }
  shot.sheet_present = false;
  ck_assert(!rig.follow(sheet, shot));
}
END_TEST

START_TEST(noise_and_patterns_of_any_size_are_not_the_maze) {
  Rig rig(sim::Sheet(maze_for(_i, 5 + 4 * _i), look_for(_i)), {});
  cv::RNG random(_i + 1);
  for (const cv::Size size : {cv::Size(8, 8), {640, 480}, {3000, 9}, {300, 900}}) {
    for (const int grain : {1, 3, 8}) {
      cv::Mat1b frame(size / grain);
      random.fill(frame, cv::RNG::UNIFORM, 0, 2);
      cv::resize(frame * 255, frame, size, 0, 0, cv::INTER_NEAREST);
      ck_assert(!rig.tracker.follow(wrap(frame)));
    }
    ck_assert(!rig.tracker.follow(wrap(cv::Mat1b(size, 0))));
  }
}
END_TEST

START_TEST(a_blank_reading_is_never_found) {
  const cv::Mat1b blank(20 + 100 * _i, 20, 200);
  Reading reading;
  reading.picture.luma = blank;
  reading.bounds = cv::Rect(5, 5, 10 * _i, 100 * _i);
  reading.floor.pitch = 4.F * _i;
  Tracker tracker(reading);
  ck_assert(!tracker.follow(wrap(blank)));
  ck_assert(!tracker.recognise(wrap(blank), reading));
}
END_TEST

int run() {
  return test::run_suite("track", {{it_holds_still_on_the_paper, kScenes.size()},
                                   {it_holds_a_small_maze_of_hairlines, 7},
                                   {it_holds_a_level_maze_in_a_large_frame, 2},
                                   {it_is_never_a_cell_off_after_a_jolt, 12},
                                   {it_holds_under_a_hand_but_not_on_another_maze, 24},
                                   {it_lets_go_of_a_sheet_that_leaves_and_finds_it_nearby, 3},
                                   {a_sheet_that_rushes_out_is_placed_rightly_or_not_at_all, 6},
                                   {it_holds_a_sheet_that_is_half_out_of_view},
                                   {it_recognises_its_maze_at_any_turn_and_no_other, 14},
                                   {it_follows_the_refreshed_picture},
                                   {a_repeated_frame_keeps_the_very_same_pose},
                                   {a_still_bitmap_does_not_drift, 4},
                                   {it_holds_a_maze_on_pegboard, 3},
                                   {it_follows_a_sparse_drawing},
                                   {noise_and_patterns_of_any_size_are_not_the_maze, 6},
                                   {a_blank_reading_is_never_found, 2}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
