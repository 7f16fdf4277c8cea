// The kiosk in a real window, with real pointer events. It is judged by what is on the screen.

#include <csignal>
#include <filesystem>
#include <opencv2/core.hpp>

#include "examples/media.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

// Places on the test's screen, which is 800x600.
const cv::Rect kVideo(0, 0, 800, 440);
const cv::Rect kPrompt(200, 40, 400, 50);
constexpr int kAlgorithmRow = 475;
constexpr int kActionRow = 555;
const cv::Point kReveal(70, kActionRow);
const cv::Point kSlowest(162, kActionRow + 8);
const cv::Point kFastest(243, kActionRow + 8);
const cv::Point kDraw(335, kActionRow);
const cv::Point kErase(465, kActionRow);
const cv::Point kReset(600, kActionRow);
const cv::Point kSnapshot(730, kActionRow);
const cv::Point kBreadthFirst(175, kAlgorithmRow);

constexpr int kPathPixels = 400;  // more red than the mark at the goal has

Words kiosk(const Words& arguments = {}) {
  return Words{g_getenv("MAZESOLVE_KIOSK"), "--size", "640x480"} + arguments;
}

cv::Mat3b screen() {
  tool({"import", "-window", "root", "screen.ppm"});
  return read_picture("screen.ppm");
}

int count_between(const cv::Mat3b& picture, const cv::Vec3b& low, const cv::Vec3b& high) {
  cv::Mat1b matches;
  cv::inRange(picture, low, high, matches);
  return cv::countNonZero(matches);
}

bool shows_path() {
  return count_red(screen()(kVideo)) > kPathPixels;
}

bool shows_no_path() {
  return !shows_path();
}

bool shows_prompt() {
  return count_between(screen()(kPrompt), {255, 255, 255}, {255, 255, 255}) > 1000;
}

bool is_lit(cv::Point button) {
  const cv::Rect face(button - cv::Point(20, 20), cv::Size(40, 40));
  return count_between(screen()(face), {0, 90, 200}, {60, 140, 255}) > face.area() / 3;
}

Words move_to(cv::Point point) {
  return {"mousemove", std::to_string(point.x), std::to_string(point.y)};
}

void click(cv::Point point) {
  tool(Words{"xdotool"} + move_to(point) + Words{"click", "1"});
}

void drag(cv::Point from, cv::Point to) {
  tool(Words{"xdotool"} + move_to(from) + Words{"mousedown", "1"} + move_to((from + to) / 2) +
       move_to(to) + Words{"mouseup", "1"});
}

void wait_for_maze(const Program& program) {
  wait_until("the camera is ready", [&] { return contains(program.err(), "camera: ready"); });
  wait_until("the prompt goes", [] { return !shows_prompt(); });
}

void expect_clean_exit(Program& program) {
  program.signal(SIGTERM);
  const Outcome outcome = program.wait();
  ck_assert_int_eq(outcome.status, 0);
  ck_assert_msg(!contains(outcome.err, "CRITICAL"), "%.900s", outcome.err.c_str());
}

START_TEST(a_visitor_reveals_saves_and_resets) {
  enter_empty_folder();
  plug_in_camera("raw");
  Program program(kiosk({"--snapshots", "saved"}));
  wait_for_maze(program);
  ck_assert(shows_no_path());
  click(kReveal);
  wait_until("the path grows", [] { return count_red(screen()(kVideo)) > 2 * kPathPixels; });

  click(kSnapshot);
  wait_until("it saves", [&] { return contains(program.err(), "snapshot: saved/maze-"); });
  const cv::Mat3b snapshot = read_picture(std::filesystem::directory_iterator("saved")->path());
  ck_assert(snapshot.size() == cv::Size(640, 480));
  ck_assert_int_gt(count_red(snapshot), kPathPixels / 2);

  click(kReset);
  wait_until("the path goes", shows_no_path);
  expect_clean_exit(program);
}
END_TEST

START_TEST(touches_set_the_ends_and_change_the_walls) {
  enter_empty_folder();
  plug_in_camera("raw ends=none cells=6");
  Program program(kiosk());
  wait_until("the camera is ready", [&] { return contains(program.err(), "camera: ready"); });
  click(kReveal);
  click({300, 130});
  click({500, 320});
  wait_until("the ends are joined", shows_path);

  const cv::Point top(400, 30);
  const cv::Point bottom(400, 420);
  click(kDraw);
  drag(top, bottom);
  wait_until("a wall parts them", shows_no_path);
  click(kErase);
  wait_until("one tool is chosen", [] { return is_lit(kErase) && !is_lit(kDraw); });
  drag(top, bottom);
  wait_until("it is rubbed out", shows_path);
  expect_clean_exit(program);
}
END_TEST

START_TEST(a_search_is_watched_at_the_chosen_speed) {
  enter_empty_folder();
  plug_in_camera("raw");
  Program program(kiosk());
  wait_for_maze(program);
  click(kSlowest);
  click(kBreadthFirst);
  click(kReveal);
  wait_until("the explored area shows", [] {
    const cv::Mat3b video = screen()(kVideo);
    return std::count_if(video.begin(), video.end(),
                         [](const cv::Vec3b& rgb) { return rgb[2] > rgb[0] + 40; }) > 100;
  });
  ck_assert(shows_no_path());
  click(kFastest);
  wait_until("the search ends", shows_path);
  expect_clean_exit(program);
}
END_TEST

START_TEST(it_resets_itself_between_visitors) {
  enter_empty_folder();
  plug_in_camera("raw");
  Program program(kiosk({"--idle", _i == 0 ? "6" : "1000"}));
  wait_for_maze(program);
  click(kDraw);
  wait_until("the tool is chosen", [] { return is_lit(kDraw); });
  if (_i == 1) {
    plug_in_camera("raw scene=empty-desk");
    wait_until("it asks for a maze", shows_prompt);
  }
  wait_until("it resets", [] { return !is_lit(kDraw); });
  expect_clean_exit(program);
}
END_TEST

START_TEST(the_camera_may_come_and_go) {
  enter_empty_folder();
  Program program(kiosk());
  for (int round = 0; round < 2; ++round) {
    wait_until("it waits for the camera", [] { return shows_prompt() && shows_no_path(); });
    click({400, 300});
    plug_in_camera("mjpeg");
    wait_for_maze(program);
    click(kReveal);
    wait_until("the path shows", shows_path);
    unplug_camera();
  }
  expect_clean_exit(program);
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("kiosk", {{a_visitor_reveals_saves_and_resets},
                             {touches_set_the_ends_and_change_the_walls},
                             {a_search_is_watched_at_the_chosen_speed},
                             {it_resets_itself_between_visitors, 2},
                             {the_camera_may_come_and_go}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
