// The kiosk on a screen, under a finger or a mouse. It is judged by what it shows.

#include <algorithm>
#include <array>
#include <filesystem>
#include <opencv2/core.hpp>

#include "examples/kiosk/visitor.hpp"
#include "examples/media.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

const Words kSmallCamera = {"--size", "640x480"};
const std::string kPatient = "demonstration = 0\nidle = 1000\n";

cv::Point within(cv::Rect area, double across, double down) {
  return area.tl() + cv::Point(cv::Point2d(area.width * across, area.height * down));
}

int count_changed(const cv::Mat3b& before, const cv::Mat3b& after) {
  cv::Mat3b difference;
  cv::absdiff(before, after, difference);
  return cv::countNonZero(difference.reshape(1) > 60);
}

struct Station {
  cv::Size screen;
  Hand hand;
};

const std::array<Station, 6> kStations = {{{{800, 480}, Hand::kFinger},
                                           {{1920, 1080}, Hand::kFinger},
                                           {{480, 800}, Hand::kFinger},
                                           {{800, 480}, Hand::kMouse},
                                           {{1920, 1080}, Hand::kMouse},
                                           {{1080, 1920}, Hand::kMouse}}};

START_TEST(a_child_finds_the_way) {
  enter_empty_folder();
  write_picture("maze.png");
  const auto [size, hand] = kStations.at(_i);
  Visitor child(kPatient + "source = maze.png", {}, size, hand);
  child.wait_for(".ready");
  // The last control is whole, so the window fits the screen.
  const cv::Rect last = child.place_of("#searches");
  ck_assert(last.br().x < size.width && last.br().y < size.height && last.height >= 48);

  const std::vector<cv::Point> way = child.find_way();
  const auto middle = way.begin() + std::ssize(way) / 2;
  ck_assert(!child.sees_path());
  child.screen.drag({way.begin(), middle + 1});
  child.wait_for(".playing");
  child.screen.drag({middle, way.end()});
  child.wait_for(".finished");
  child.press("#again");
  child.wait_for(".ready");
}
END_TEST

START_TEST(help_is_given_and_a_photo_taken) {
  enter_empty_folder();
  plug_in_camera("raw");
  Visitor child(kPatient, kSmallCamera + Words{"--snapshots", "saved"});
  child.wait_for(".ready");
  const std::vector<cv::Point> way = child.find_way();
  const cv::Mat3b bare = child.stage();
  wait_until("a hint shows", [&] {
    child.press("#hint");
    return count_changed(bare, child.stage()) > 100;
  });
  child.press("#show-me");
  wait_until("the path reaches the goal", [&] {
    const cv::Rect near_goal(way[way.size() * 9 / 10] - cv::Point(4, 4), cv::Size(9, 9));
    return count_red(child.screen.picture()(near_goal)) > 0 && child.sees_path();
  });

  child.press("#snapshot");
  wait_until("it saves", [&] { return contains(child.kiosk->err(), "snapshot: saved/maze-"); });
  const cv::Mat3b photo = read_picture(std::filesystem::directory_iterator("saved")->path());
  ck_assert(photo.size() == cv::Size(640, 480));
  ck_assert_int_gt(count_red(photo), 200);

  plug_in_camera("raw seed=2");
  child.wait_for(".ready");
  ck_assert(!child.sees_path());
}
END_TEST

START_TEST(touches_set_the_ends_and_change_the_walls) {
  enter_empty_folder();
  plug_in_camera("raw ends=none cells=6");
  Visitor child(kPatient + "[mazesolve]\npath-progress = 1", kSmallCamera);
  child.wait_for(".no-ends");
  child.wait_for_video();
  const cv::Rect stage = child.place_of("#stage");
  child.screen.tap(within(stage, 0.33, 0.3));
  child.screen.tap(within(stage, 0.67, 0.7));
  wait_until("the ends are joined", [&] { return child.sees_path(); });

  const std::vector cut = {within(stage, 0.5, 0.05), within(stage, 0.5, 0.5),
                           within(stage, 0.5, 0.95)};
  child.press("#searches");
  child.press("#draw");
  child.wait_for("#draw.chosen");
  child.screen.drag(cut);
  child.press("#back");
  child.wait_for(".unsolvable");
  child.press("#searches");
  child.press("#erase");
  child.wait_for("#erase.chosen");
  child.screen.drag(cut);
  child.press("#back");
  child.wait_for(".ready");
}
END_TEST

START_TEST(a_search_is_watched_at_the_chosen_speed) {
  enter_empty_folder();
  write_picture("maze.png", sim::Sheet({.cells = 20}));
  Visitor child(kPatient + "source = maze.png\n[mazesolve]\nsearch-speed = 1");
  child.wait_for(".ready");
  ck_assert(child.place_of("#bfs").empty());
  child.press("#searches");
  child.wait_for(".choose");
  child.wait_for_video();
  const cv::Mat3b bare = child.stage();
  child.press("#bfs");
  wait_until("the explored area shows", [&] { return count_changed(bare, child.stage()) > 100; });
  ck_assert(!child.sees_path());
  child.screen.tap(within(child.place_of("#speed"), 0.78, 0.5));
  wait_until("the search ends", [&] { return child.sees_path(); });
  child.press("#back");
  wait_until("it is hidden again", [&] { return count_changed(bare, child.stage()) == 0; });
}
END_TEST

START_TEST(a_passer_by_is_given_a_maze) {
  enter_empty_folder();
  plug_in_camera("raw scene=empty-desk");
  Visitor child("demonstration = 1", kSmallCamera);
  child.wait_for(".demonstration");
  wait_until("it shows a way", [&] { return child.sees_path(); });
  child.screen.tap(within(child.place_of("#stage"), 0.25, 0.5));
  child.wait_for(".ready");
  child.screen.drag(child.find_way());
  child.wait_for(".finished");

  child.press("#camera");
  child.wait_for(".demonstration");
  plug_in_camera("raw scene=tripod");
  child.wait_for(".ready");
}
END_TEST

START_TEST(a_maze_in_an_unsteady_hand_is_played_close_up) {
  enter_empty_folder();
  plug_in_camera("raw scene=handheld cells=8");
  Visitor child(kPatient, kSmallCamera);
  child.wait_for(".ready");
  child.wait_for_video();
  const cv::Mat3b far = child.stage();
  child.press("#zoom");
  const auto count_desk = [](const cv::Mat3b& stage) {
    return std::ranges::count_if(stage, [](const cv::Vec3b& rgb) { return rgb[0] > rgb[2] + 50; });
  };
  wait_until("the desk goes", [&] { return count_desk(child.stage()) < count_desk(far) / 4; });
  child.screen.drag(child.find_way());
  child.wait_for(".finished");
}
END_TEST

START_TEST(a_tap_picks_one_of_two_mazes) {
  enter_empty_folder();
  write_picture("left.png", sim::Sheet({.cells = 10}));
  write_picture("right.png", sim::Sheet({.cells = 10, .seed = 2}));
  tool({"convert", "left.png", "right.png", "+append", "both.png"});
  Visitor child(kPatient + "source = both.png\n[mazesolve]\npath-progress = 1");
  wait_until("one is solved", [&] { return child.sees_path(); });
  for (const double side : {0.25, 0.75, 0.25}) {
    child.screen.tap(within(child.place_of("#stage"), side, 0.5));
    wait_until("only that one is solved", [&] {
      const cv::Mat3b stage = child.stage();
      const int left = count_red(stage.colRange(0, stage.cols / 2));
      return count_red(stage) > 0 && left == (side < 0.5 ? count_red(stage) : 0);
    });
  }
}
END_TEST

START_TEST(the_camera_may_come_and_go) {
  enter_empty_folder();
  Visitor child(kPatient, kSmallCamera);
  for (int round = 0; round < 2; ++round) {
    child.wait_for(".no-camera");
    wait_until("the last frame goes", [&] { return !child.sees_path(); });
    child.screen.tap(within(child.place_of("#stage"), 0.5, 0.5));
    plug_in_camera("mjpeg");
    child.wait_for(".ready");
    child.press("#show-me");
    wait_until("the path shows", [&] { return child.sees_path(); });
    unplug_camera();
  }
}
END_TEST

START_TEST(a_video_plays_over_and_over) {
  enter_empty_folder();
  write_video("a maze.mkv");
  g_autofree gchar* uri =
      g_filename_to_uri(std::filesystem::absolute("a maze.mkv").c_str(), nullptr, nullptr);
  Visitor child(kPatient + "source = " + (_i == 0 ? "a maze.mkv" : uri));
  child.wait_for(".ready");
  // It begins again as another maze, whose way is hidden.
  wait_until("the way is shown", [&] {
    child.press("#show-me");
    return !child.place_of(".revealed").empty();
  });
  child.wait_for(".ready");
  ck_assert_msg(!contains(child.kiosk->err(), "camera: "), "%.900s", child.kiosk->err().c_str());
}
END_TEST

START_TEST(a_museum_makes_it_its_own) {
  enter_empty_folder();
  tool({"convert", "-size", "80x40", "xc:rgb(250,0,250)", "logo.png"});
  const std::string keys = kPatient +
                           "source = none\nlogo = logo.png\ntitle = <b>R&D</b>\n"
                           "controls = show-me, camera\nlanguage = ";
  cv::Mat3b english;
  for (const std::string language : {"en", "de"}) {
    Visitor child(keys + language + "\n[mazesolve]\npath-color = blue");
    child.wait_for(".ready");
    ck_assert(child.place_of("#hint").empty() && child.place_of("#camera").empty());
    const cv::Mat3b picture = child.screen.picture();
    ck_assert_int_gt(std::ranges::count(picture, cv::Vec3b(250, 0, 250)), 1000);
    const cv::Mat3b button = picture(child.place_of("#show-me"));
    ck_assert(english.empty() || count_changed(english, button) > 100);
    english = button;
    child.press("#show-me");
    wait_until("the path is blue",
               [&] { return std::ranges::count(child.stage(), cv::Vec3b(0, 0, 255)) > 500; });
  }
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("kiosk", {{a_child_finds_the_way, kStations.size()},
                             {help_is_given_and_a_photo_taken},
                             {touches_set_the_ends_and_change_the_walls},
                             {a_search_is_watched_at_the_chosen_speed},
                             {a_passer_by_is_given_a_maze},
                             {a_maze_in_an_unsteady_hand_is_played_close_up},
                             {a_tap_picks_one_of_two_mazes},
                             {the_camera_may_come_and_go},
                             {a_video_plays_over_and_over, 2},
                             {a_museum_makes_it_its_own}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
