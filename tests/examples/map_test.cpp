// The command's --map, loaded by the rules of ROS's map server.

#include <yaml-cpp/yaml.h>

#include <filesystem>
#include <iterator>
#include <opencv2/core.hpp>

#include "examples/command.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

namespace fs = std::filesystem;

const Words kSized = {"--set", "maze-size=<1800,1500>"};

enum class Cell { kFree, kUnknown, kOccupied };

struct RosMap {
  explicit RosMap(const fs::path& name) : fields(YAML::LoadFile(name)) {
    fs::copy_file(name.parent_path() / fields["image"].as<std::string>(), "loaded.pgm");
    image = read_picture("loaded.pgm");
    fs::remove("loaded.pgm");
    ck_assert_int_eq(fields["negate"].as<int>(), 0);
    ck_assert_int_eq(fields["origin"].size(), 3);
    ck_assert(fields["origin"][2].as<double>() == 0);
  }

  [[nodiscard]] double resolution() const { return fields["resolution"].as<double>(); }

  /// In metres, with y upward.
  [[nodiscard]] Cell at(cv::Point2d place) const {
    const cv::Point2d origin(fields["origin"][0].as<double>(), fields["origin"][1].as<double>());
    const cv::Point2d cells = (place - origin) / resolution();
    const cv::Point pixel(cvFloor(cells.x), image.rows - 1 - cvFloor(cells.y));
    if (!cv::Rect({}, image.size()).contains(pixel)) return Cell::kUnknown;
    const double darkness = 1 - image(pixel)[0] / 255.0;
    if (darkness > fields["occupied_thresh"].as<double>()) return Cell::kOccupied;
    return darkness < fields["free_thresh"].as<double>() ? Cell::kFree : Cell::kUnknown;
  }

  /// Requires every wall and door of `sheet`, whose real `size` is in metres.
  void expect(const sim::Sheet& sheet, cv::Size2d size) const {
    const cv::Rect2f bounds = sheet.bounds();
    // Sheet coordinates span the outer wall's edges, and the sheet's bounds only its middle.
    const double slack = (1 + sheet.wall_width() / 2) * resolution();
    for (const sim::Wall& wall : sheet.maze().walls) {
      const cv::Point2f offset = wall.middle() - bounds.tl();
      const cv::Point2d place(offset.x / bounds.width * size.width,
                              -offset.y / bounds.height * size.height);
      const cv::Point2d inward = cv::Point2d(size.width, -size.height) / 2 - place;
      const bool occupied =
          at(place) == Cell::kOccupied ||
          at(place + cv::Point2d(std::copysign(slack, inward.x), std::copysign(slack, inward.y))) ==
              Cell::kOccupied;
      ck_assert_msg(wall.standing ? occupied : at(place) == Cell::kFree, "at %.3f, %.3f of %dx%d",
                    place.x, place.y, image.cols, image.rows);
    }
  }

  YAML::Node fields;
  cv::Mat3b image;
};

START_TEST(a_picture_or_a_video_gives_the_walls_in_metres) {
  enter_empty_folder();
  const std::string input = _i == 0 ? "maze.png" : "maze.mkv";
  _i == 0 ? write_picture(input) : write_video(input);
  fs::create_directory("maps");
  const Outcome outcome = run(command(Words{input, "--map", "maps/arena.yaml", "--json"} + kSized));
  ck_assert_msg(outcome.status == 0 && outcome.err.empty(), "%s", outcome.err.c_str());
  const RosMap map("maps/arena.yaml");
  ck_assert(map.fields["image"].as<std::string>() == "arena.pgm");
  map.expect(marked_sheet(), {1.8, 1.5});
  for (const Point waypoint : points_in(outcome.out, "sheet-path")) {
    ck_assert(map.at({waypoint.x / 1000, -waypoint.y / 1000}) == Cell::kFree);
  }
}
END_TEST

START_TEST(a_maze_without_ends_or_a_size_is_mapped_with_a_note) {
  enter_empty_folder();
  const sim::Sheet sheet({.cells = 8, .ends = sim::Ends::kNone});
  write_picture("maze.png", sheet);
  const Outcome outcome = run(command({"maze.png", "--map", "maze.yaml"}));
  ck_assert_msg(outcome.status == 0 && contains(outcome.out, "not solved") &&
                    contains(outcome.err, "maze-size"),
                "%s%s", outcome.out.c_str(), outcome.err.c_str());
  RosMap("maze.yaml").expect(sheet, {1, 1});
}
END_TEST

START_TEST(what_is_beyond_a_round_maze_is_unknown) {
  enter_empty_folder();
  write_picture("maze.png", sim::Sheet({.shape = sim::Shape::kCircular}));
  tool(command({"maze.png", "--map", "maze.yaml", "-o", "solved.png"}));
  ck_assert(RosMap("maze.yaml").at({0.05, -0.05}) == Cell::kUnknown);
  ck_assert_int_gt(count_red(read_picture("solved.png")), 0);
}
END_TEST

const char* const kNames[] = {"a: b #1.yaml", "\"it's\" \\ {x}.YML", "*\u00e9t\u00e9\n- 1.yaml"};

START_TEST(a_name_stays_text) {
  enter_empty_folder();
  write_picture("maze.png");
  tool(command({"maze.png", "--map", kNames[_i]}));
  RosMap(kNames[_i]).expect(marked_sheet(), {1, 1});
}
END_TEST

START_TEST(an_earlier_map_is_replaced_only_by_a_new_one) {
  enter_empty_folder();
  write_picture("maze.png");
  tool({"convert", "-size", "320x240", "xc:white", "blank.png"});
  const Words no_maze = command({"blank.png", "--map", "map.yaml"});
  ck_assert_int_eq(run(no_maze).status, 1);
  ck_assert(files_here() == (Words{"blank.png", "maze.png"}));

  tool(command({"maze.png", "--map", "map.yaml"}));
  const Words files = files_here();
  const std::string earlier = read_file("map.yaml") + read_file("map.pgm");
  const Outcome outcome = run(no_maze);
  ck_assert(outcome.status == 1 && contains(outcome.err, "map.yaml: not written"));
  ck_assert(read_file("map.yaml") + read_file("map.pgm") == earlier && files_here() == files);

  tool(command(Words{"maze.png", "--map", "map.yaml"} + kSized));
  RosMap("map.yaml").expect(marked_sheet(), {1.8, 1.5});
  ck_assert(files_here() == files);
}
END_TEST

START_TEST(a_file_that_is_not_the_maps_image_is_spared) {
  const char* const descriptions[] = {nullptr, "image: other.pgm\n", "{ not yaml", "text"};
  enter_empty_folder();
  write_picture("maze.png");
  write_file("map.pgm", "a scan");
  if (descriptions[_i] != nullptr) write_file("map.yaml", descriptions[_i]);
  const Words files = files_here();
  expect_fault(run(command({"maze.png", "--map", "map.yaml"})), "map.pgm", "would replace");
  ck_assert(read_file("map.pgm") == "a scan" && files_here() == files);
}
END_TEST

START_TEST(the_input_is_spared_even_as_an_earlier_maps_image) {
  enter_empty_folder();
  write_picture("maze.png");
  fs::rename("maze.png", "map.pgm");
  write_file("map.yaml", "image: map.pgm\n");
  expect_fault(run(command({"map.pgm", "--map", "map.yaml"})), "map.pgm", "the input");
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using namespace mazesolve::test;  // NOLINT(google-build-using-namespace)
  const Scratch scratch;
  return run_suite("command-map", {{a_picture_or_a_video_gives_the_walls_in_metres, 2},
                                   {a_maze_without_ends_or_a_size_is_mapped_with_a_note},
                                   {what_is_beyond_a_round_maze_is_unknown},
                                   {a_name_stays_text, std::size(kNames)},
                                   {an_earlier_map_is_replaced_only_by_a_new_one},
                                   {a_file_that_is_not_the_maps_image_is_spared, 4},
                                   {the_input_is_spared_even_as_an_earlier_maps_image}});
}
