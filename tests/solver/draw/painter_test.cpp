// What the painter shows for scenes that are made up here.
#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "draw/scene.hpp"
#include "image/channels.hpp"
#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/frame.hpp"

#include "../suite.hpp"

namespace mazesolve {
namespace {

using Route = std::vector<cv::Point2f>;

const cv::Vec3b kPaper(230, 230, 230);
const cv::Vec3b kRed(0, 0, 255);

// A map of 100x100 with one wall down its middle, at twice its size in a frame of 480x270.
Scene example() {
  Floor floor;
  floor.walls = cv::Mat1b(100, 100, uchar{0});
  floor.walls(cv::Rect(48, 30, 4, 60)) = 255;
  floor.pitch = 14;
  floor.wall_width = 4;
  Scene scene;
  scene.pose.homography = {2, 0, 20, 0, 2, 30, 0, 0, 1};
  scene.bounds = {10, 10, 80, 80};
  scene.floor = std::make_shared<Floor>(floor);
  scene.route = std::make_shared<Route>(Route{{20, 80}, {20, 20}, {80, 20}, {80, 80}});
  scene.start = scene.route->front();
  scene.goal = scene.route->back();
  return scene;
}

Result result_of(const Scene& scene) {
  Result result;
  result.reason = scene.route ? Reason::kNone : Reason::kBlocked;
  result.scene = std::make_shared<Scene>(scene);
  return result;
}

cv::Mat3b paper() {
  return {cv::Size(480, 270), kPaper};
}

cv::Mat painted(const Scene& scene, const Style& style = {}, const cv::Mat& background = paper()) {
  cv::Mat frame = background.clone();
  Painter().draw(wrap(frame), result_of(scene), style);
  return frame;
}

cv::Vec3b at(const cv::Mat3b& frame, const Scene& scene, cv::Point2f map_point) {
  return frame(cv::Point(scene.pose.to_frame(map_point)));
}

// For each pixel, the most by which a channel differs.
cv::Mat1b change(const cv::Mat& before, const cv::Mat& after) {
  cv::Mat difference;
  cv::absdiff(before, after, difference);
  cv::reduce(difference.reshape(1, static_cast<int>(before.total())), difference, 1,
             cv::REDUCE_MAX);
  return difference.reshape(1, before.rows);
}

START_TEST(the_path_runs_from_green_to_red) {
  const Scene scene = example();
  const cv::Mat3b frame = painted(scene);
  ck_assert(at(frame, scene, {50, 20}) == kRed && at(frame, scene, *scene.goal) == kRed);
  ck_assert(at(frame, scene, *scene.start) == cv::Vec3b(0, 200, 0));
  ck_assert(at(frame, scene, {50, 24}) == kPaper);

  const cv::Mat3b half = painted(scene, {.path_width = 20, .path_progress = 0.5});
  ck_assert(at(half, scene, {50, 24}) == kRed && at(half, scene, {56, 20}) == kPaper);
  ck_assert(at(half, scene, *scene.goal) == kRed);
  ck_assert(at(painted(scene, {.path_progress = 0}), scene, {20, 50}) == kPaper);

  const cv::Mat3b clear = painted(scene, {.path_color = 0x800000ff});
  ck_assert(at(clear, scene, {20, 20}) == at(clear, scene, {50, 20}));
  ck_assert(at(clear, scene, {50, 20}) == cv::Vec3b(243, 115, 115));
}
END_TEST

START_TEST(the_path_is_plain_on_any_background) {
  Scene scene = example();
  scene.pose.homography(1, 2) += _i % 2 * 0.5;
  scene.hidden = {{70, 90}};
  const int level = _i * 5;
  const cv::Size size = paper().size();
  for (const cv::Mat& background :
       std::vector<cv::Mat>{cv::Mat1b(size, level), cv::Mat3b(size, cv::Vec3b(0, 0, level)),
                            cv::Mat3b(size, cv::Vec3b(level / 2, level * 2 / 3, level))}) {
    const cv::Mat1b changed = change(background, painted(scene, {}, background));
    const int hidden = changed(cv::Point(scene.pose.to_frame({40, 20})));
    const int seen = changed(cv::Point(scene.pose.to_frame({65, 20})));
    ck_assert_int_gt(std::min(hidden, seen), 24);
  }
  const cv::Mat3b frame = painted(scene);
  ck_assert_int_gt(at(frame, scene, {40, 20})[1], at(frame, scene, {65, 20})[1] + 80);
}
END_TEST

START_TEST(a_tiny_bitmap_keeps_its_walls) {
  Scene scene = example();
  Floor floor = *scene.floor;
  floor.pitch = 2;
  floor.wall_width = 1;
  scene.floor = std::make_shared<Floor>(floor);
  scene.pose = {};
  scene.route = std::make_shared<Route>(Route{{1, 0}, {1, 5}, {9, 5}});
  scene.start = scene.route->front();
  scene.goal = scene.route->back();
  const cv::Mat1b white(10, 10, 255);
  cv::Mat1b expected(10, 10, uchar{0});
  expected(cv::Rect(1, 0, 1, 6)) = 255;
  expected(cv::Rect(1, 5, 9, 1)) = 255;
  const cv::Mat1b changed = change(white, painted(scene, {}, white));
  ck_assert_int_eq(cv::countNonZero(changed & ~expected), 0);
  ck_assert_int_eq(cv::countNonZero(changed > 100), cv::countNonZero(expected));
}
END_TEST

START_TEST(drawn_walls_are_shown) {
  Scene scene = example();
  scene.drawn_walls = std::make_shared<Route>(Route{{30, 40}, {40, 40}, {30, 60}, {40, 60}});
  const cv::Mat3b frame = painted(scene);
  ck_assert(at(frame, scene, {35, 40})[1] < 100 && at(frame, scene, {35, 60})[1] < 100);
  ck_assert(at(frame, scene, {35, 50}) == kPaper);
}
END_TEST

START_TEST(a_view_undoes_perspective_and_bend) {
  Scene scene = example();
  scene.pose.homography = {2, 0.4, 100, -0.2, 2.2, 40, 0.001, 0.002, 1};
  scene.pose.bend = cv::Mat2f(3, 3, cv::Vec2f());
  scene.pose.bend(1, 1) = {6, -5};
  scene.pose.bend_spacing = 50;
  cv::Mat3b picture = paper();
  const cv::Point spot = scene.pose.to_frame({50, 50});
  cv::circle(picture, spot, 5, cv::Scalar(255, 0, 0), cv::FILLED);
  sim::Frame frame(picture, static_cast<sim::Format>(_i));
  const sim::Frame expected_frame(cv::Mat3b(270, 480, cv::Vec3b(255, 0, 0)),
                                  static_cast<sim::Format>(_i));
  const Image image = frame.image();

  Painter painter;
  painter.draw(image, result_of(scene), {.view = View::kRectified});
  for (const Channel& channel : image.channels) {
    const std::ptrdiff_t middle = address_of(channel, 240, 135) - frame.bytes().data();
    ck_assert_int_le(std::abs(frame.bytes()[middle] - expected_frame.bytes()[middle]), 2);
  }
  const Point input = painter.to_input({239.5, 134.5});
  ck_assert_double_lt(std::hypot(input.x - spot.x, input.y - spot.y), 1);
  painter.draw(image, {}, {.view = View::kRectified});
  ck_assert((painter.to_input({5, 7}) == Point{5, 7}));

  const cv::Mat3b walls = painted(scene, {.view = View::kWalls});
  ck_assert(walls(135, 240) == cv::Vec3b(0, 0, 0) && walls(135, 220) == cv::Vec3b(255, 255, 255));
  ck_assert(walls(135, 20) == cv::Vec3b(32, 32, 32));
}
END_TEST

START_TEST(the_status_waits_and_hides_nothing) {
  Scene scene = example();
  scene.route = nullptr;
  scene.start = scene.goal = std::nullopt;
  cv::Mat3b desk = paper();
  const cv::Rect clutter(230, _i * 135, 250, 135);
  for (int x = clutter.x; x < clutter.br().x; x += 16)
    desk(cv::Rect(x, clutter.y, 8, clutter.height)) = cv::Vec3b();
  const auto changed = [&](const Style& style) {
    return change(desk, painted(scene, style, desk));
  };
  scene.pathless_seconds = 0.4;
  ck_assert_int_eq(cv::countNonZero(changed({})), 0);
  scene.pathless_seconds = 0.5;
  ck_assert_int_eq(cv::countNonZero(changed({.show_status = false})), 0);

  const cv::Mat1b status = changed({});
  ck_assert_int_gt(status(50, 100), 100);  // the outline
  ck_assert_int_eq(cv::countNonZero(status(cv::Rect(44, 54, 152, 152))), 0);
  ck_assert_int_eq(cv::countNonZero(status(clutter)), 0);
  ck_assert_int_gt(cv::countNonZero(status.colRange(210, 480)), 2000);
}
END_TEST

START_TEST(a_search_is_revealed_step_by_step) {
  Scene scene = example();
  Trace trace{cv::Mat1i(100, 100, -1), cv::Mat1f(100, 100, 0.F), {}, {}, 100};
  for (int x = 0; x < 100; ++x) {
    trace.reached(cv::Rect(x, 40, 1, 20)) = x;
    trace.cost(cv::Rect(x, 40, 1, 20)) = static_cast<float>(x);
  }
  scene.trace = std::make_shared<Trace>(trace);
  scene.revealed_steps = 45;
  cv::Mat3b frame = painted(scene);
  const cv::Vec3b near = at(frame, scene, {5, 50});
  const cv::Vec3b far = at(frame, scene, {35, 50});
  const cv::Vec3b frontier = at(frame, scene, {44, 50});
  ck_assert(near[0] > near[2] + 30 && far[2] < near[2] - 20 && frontier[2] > frontier[0] + 150);
  ck_assert(at(frame, scene, {47, 50}) == kPaper && at(frame, scene, {30, 63}) == kPaper);
  ck_assert(at(frame, scene, {50, 20}) == kPaper);

  trace.from_goal = cv::Mat1b(100, 100, uchar{0});
  trace.from_goal.colRange(50, 100) = 255;
  scene.trace = std::make_shared<Trace>(trace);
  scene.revealed_steps = 100;
  frame = painted(scene);
  ck_assert_int_gt(at(frame, scene, {35, 50})[1], at(frame, scene, {35, 50})[2] + 30);
  ck_assert_int_gt(at(frame, scene, {65, 50})[2], at(frame, scene, {65, 50})[1] + 30);
  ck_assert(at(frame, scene, {50, 20}) == kRed);
}
END_TEST

START_TEST(the_ends_differ_in_shape) {
  const Scene scene = example();
  const cv::Mat3b frame = painted(scene, {.path_width = 10, .path_progress = 0});
  const auto is_filled = [&](cv::Point2f end, cv::Point2f offset) {
    return at(frame, scene, end + offset) == at(frame, scene, end);
  };
  ck_assert(is_filled(*scene.start, {6, 0}) && !is_filled(*scene.start, {8, 0}));
  ck_assert(is_filled(*scene.goal, {8, 0}) && !is_filled(*scene.goal, {6, 6}));
}
END_TEST

START_TEST(a_bend_is_round_in_a_close_up) {
  Scene scene = example();
  scene.pose.homography = {20, 0, -760, 0, 20, -865, 0, 0, 1};
  scene.route = std::make_shared<Route>(Route{{30, 60}, {50, 50}, {70, 60}});
  const cv::Mat3b frame = painted(scene, {.path_width = 4});
  ck_assert(at(frame, scene, {50, 50}) == kPaper && at(frame, scene, {50, 51.1F}) == kRed);
  ck_assert(at(frame, scene, {44, 53}) == kRed);
}
END_TEST

START_TEST(the_path_stands_out_from_a_search_and_its_costs) {
  Scene scene = example();
  scene.pose.homography = {5, 0, 0, 0, 5, 0, 0, 0, 1};
  scene.trace = std::make_shared<Trace>(
      Trace{cv::Mat1i(100, 100, 0), cv::Mat1f(100, 100, 888), cv::Mat1b(100, 100, 255), {}, 1});
  scene.revealed_steps = 1;
  const auto lettered = [&](const cv::Mat3b& frame, cv::Rect area) {
    cv::Mat1b red;  // lettering is the only thing without red
    cv::extractChannel(frame(area), red, 2);
    return cv::countNonZero(red < 100);
  };
  for (int y = 8; y < 22; y += 2) {
    const auto row = static_cast<float>(y);
    scene.route = std::make_shared<Route>(Route{{2, row}, {94, row}});
    const cv::Mat3b frame = painted(scene, {.path_width = 6});
    ck_assert(frame(5 * y, 150) == kRed && frame(5 * y + 4, 150) == cv::Vec3b(255, 255, 255));
    ck_assert_int_eq(lettered(frame, {0, 5 * y - 12, 480, 24}), 0);
    ck_assert_int_gt(lettered(frame, {0, 150, 480, 120}), 0);
  }
}
END_TEST

START_TEST(a_hint_goes_on_from_the_trail_while_the_path_is_hidden) {
  Scene scene = example();
  const auto is_red = [&](const Style& style, cv::Point2f point) {
    return at(painted(scene, style), scene, point) == kRed;
  };
  const Style hint = _i == 0 ? Style{.path_progress = 0, .hint_length = 2}
                             : Style{.path_color = 0, .hint_length = 2};
  ck_assert(is_red(hint, {20, 54}) && !is_red(hint, {20, 48}));

  scene.play.trail = std::make_shared<Route>(Route{{20, 80}, {20, 20}, {30, 20}});
  scene.play.way_on = std::make_shared<Route>(Route{{30, 20}, {80, 20}, {80, 80}});
  ck_assert(!is_red(hint, {20, 54}) && is_red(hint, {56, 20}) && !is_red(hint, {62, 20}));
  ck_assert(at(painted(scene, hint), scene, {20, 54})[0] == 255);

  ck_assert(at(painted(scene), scene, {21.5F, 54}) == kPaper);
  scene.play.by_finger = true;
  ck_assert(at(painted(scene), scene, {21.5F, 54})[2] < 100 && is_red({}, {20, 54}));
}
END_TEST

START_TEST(an_overlay_has_only_what_is_drawn_with_straight_alpha) {
  const Scene scene = example();
  const auto overlay = [](const Result& result) {
    cv::Mat4b frame(paper().size(), cv::Vec4b(200, 200, 200, 255));
    Image image = wrap(frame);
    image.alpha = {frame.data + 3, image.channels[0].row_stride, 4};
    Painter().draw(image, result, {.path_color = 0x800000ff, .view = View::kOverlay});
    return frame;
  };
  const cv::Mat4b frame = overlay(result_of(scene));
  ck_assert(frame(130, 120) == cv::Vec4b());
  ck_assert(frame(cv::Point(scene.pose.to_frame({50, 20}))) == cv::Vec4b(255, 0, 0, 128));
  ck_assert_int_eq(cv::countNonZero(overlay({}).reshape(1)), 0);
}
END_TEST

START_TEST(a_caption_keeps_its_place_and_takes_a_typesetter) {
  const cv::Vec3b white(255, 255, 255);
  Scene scene = example();
  scene.route = nullptr;
  scene.start = scene.goal = std::nullopt;
  scene.pathless_seconds = 1;
  Painter painter;
  std::vector<std::string> asked;
  painter.set_typesetter([&](std::string_view text, int /*height*/, int /*width*/) {
    asked.emplace_back(text);
    return Lettering{40, 10, std::vector<std::uint8_t>(400, 255)};
  });
  const auto caption = [&](Reason reason) {
    const cv::Mat3b frame = paper();
    Result result = result_of(scene);
    result.reason = reason;
    painter.draw(wrap(frame), result);
    return cv::boundingRect(change(frame, cv::Mat3b(frame.size(), white)) == 0);
  };
  const cv::Rect first = caption(Reason::kBlocked);
  ck_assert(first.size() == cv::Size(40, 10));
  for (int i = 0; i < 40; ++i) {
    scene.pose.homography(0, 2) += 5;
    if (i == 10) painter.draw(wrap(paper()), {});
    ck_assert(caption(i < 20 ? Reason::kBlocked : Reason::kGlare) == first);
  }
  ck_assert(std::ranges::equal(asked, std::array{hint(Reason::kBlocked), hint(Reason::kGlare)}));
}
END_TEST

START_TEST(wild_scenes_stay_within_the_frame) {
  cv::RNG random(_i + 1);
  const auto wild = [&] {
    return std::array{0.0, 1.0, -1.0, 1e-3, 1e9, -1e30, double{NAN}, double{INFINITY}}.at(
        random(8));
  };
  Scene scene = example();
  scene.pose.homography.val[random(9)] = wild();
  scene.route =
      std::make_shared<Route>(Route{{20, 80}, cv::Point2d(wild(), wild()), {80, 20}, {80, 80}});
  scene.drawn_walls = scene.play.trail = scene.route;
  scene.start = cv::Point2d(wild(), wild());
  scene.hidden = {{static_cast<float>(wild()), static_cast<float>(wild())}};
  if (_i % 2 == 0) scene.route = nullptr;
  scene.pathless_seconds = 1;
  scene.trace =
      std::make_shared<Trace>(Trace{cv::Mat1i(100, 100, 0), cv::Mat1f(100, 100, 1), {}, {}, 1});
  scene.revealed_steps = 1;
  cv::Mat3b surround = paper();
  const cv::Mat3b frame =
      surround(cv::Rect(20, 20, random.uniform(8, 300), random.uniform(8, 200)));
  Painter().draw(wrap(frame), result_of(scene),
                 {.path_width = wild(),
                  .path_progress = wild(),
                  .view = static_cast<View>(_i % 4),
                  .hint_length = wild()});
  cv::Mat3b(frame).setTo(kPaper);
  ck_assert_int_eq(cv::countNonZero(change(surround, paper())), 0);
}
END_TEST

int run() {
  return test::run_suite("painter", {{the_path_runs_from_green_to_red},
                                     {the_path_is_plain_on_any_background, 52},
                                     {a_tiny_bitmap_keeps_its_walls},
                                     {drawn_walls_are_shown},
                                     {a_view_undoes_perspective_and_bend, 4},
                                     {the_status_waits_and_hides_nothing, 2},
                                     {a_search_is_revealed_step_by_step},
                                     {the_ends_differ_in_shape},
                                     {a_bend_is_round_in_a_close_up},
                                     {the_path_stands_out_from_a_search_and_its_costs},
                                     {a_hint_goes_on_from_the_trail_while_the_path_is_hidden, 2},
                                     {an_overlay_has_only_what_is_drawn_with_straight_alpha},
                                     {a_caption_keeps_its_place_and_takes_a_typesetter},
                                     {wild_scenes_stay_within_the_frame, 150}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
