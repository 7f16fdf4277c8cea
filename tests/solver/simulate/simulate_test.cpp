// The simulator is every other test's truth, so here its truth is held against its own pictures.
#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <string>

#include "image/imgproc.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"
#include "simulate/frame.hpp"
#include "simulate/random.hpp"

// clang-format off
#include "../suite.hpp"
// clang-format on

namespace mazesolve::sim {
namespace {

constexpr int kGridShapes = 4;  // square, circular, hexagonal, triangular
constexpr int kShapes = 6;
constexpr int kScenes = 30;

#define EXPECT_VERDICT(actual, expected) \
  ck_assert_str_eq(name(actual).data(), name(Verdict::expected).data())

std::vector<Point> seen_in(const Sheet& sheet, const Shot& shot, const Line& line) {
  const Projection projection(sheet, shot);
  std::vector<Point> path;
  for (const cv::Point2f point : line) {
    const cv::Point2f pixel = projection.to_frame(point);
    path.push_back({pixel.x, pixel.y});
  }
  return path;
}

/// By a flood fill of the sheet's masks, which knows nothing of cells and doors.
bool pixels_join_ends(const Sheet& sheet) {
  cv::Mat1b floor = sheet.inside_mask();
  for (const cv::Point end : {sheet.start(), sheet.goal()}) cv::circle(floor, end, 2, 255, -1);
  floor.setTo(0, sheet.wall_mask());
  cv::floodFill(floor, sheet.start(), 1);
  return floor(cv::Point(sheet.goal())) == 1;
}

Shot clean_shot() {
  return {.vignette = 0, .noise = 0};
}

/// The middle of the green mark, to a fraction of a pixel.
cv::Point2f green_centre(const cv::Mat3b& frame) {
  std::array<cv::Mat, 3> bgr;
  cv::split(frame, bgr.data());
  const cv::Moments green = cv::moments(bgr[1] - bgr[2]);
  return cv::Point2d(green.m10, green.m01) / green.m00;
}

START_TEST(a_maze_without_loops_is_a_tree) {
  for (int cells = kMinCells; cells < 20; ++cells) {
    const Sheet sheet({.shape = Shape(_i), .cells = cells, .seed = unsigned(cells)});
    const Maze& maze = sheet.maze();
    const auto count_doors = [&maze](bool outer) {
      return std::ranges::count_if(maze.walls, [outer](const Wall& wall) {
        return !wall.standing && (wall.other == kOutside) == outer;
      });
    };
    ck_assert_int_eq(count_doors(false), maze.cells.size() - 1);
    ck_assert_int_eq(count_doors(true), 2);
    for (const cv::Point2f cell : maze.cells) ck_assert(!sheet.route(sheet.start(), cell).empty());
  }
}
END_TEST

START_TEST(a_weave_is_a_tree_that_needs_its_tunnels) {
  const Sheet sheet({.shape = _i % 2 == 0 ? Shape::kWeave : Shape::kRoundWeave,
                     .seed = unsigned(_i),
                     .ends = Ends::kMarks},
                    {.pen = Pen(_i / 2)});
  const Maze& maze = sheet.maze();
  ck_assert_int_eq(std::ranges::count(maze.walls, false, &Wall::standing), maze.cells.size() - 1);
  for (const cv::Point2f cell : maze.cells) ck_assert(!sheet.route(sheet.start(), cell).empty());
  EXPECT_VERDICT(check_path(sheet, sheet.route()), kRight);

  const Wall& tunnel = maze.walls.back();
  ck_assert(tunnel.kind == Wall::Kind::kTunnel);
  ck_assert(!sheet.blocks(Line{maze.cells[tunnel.cell], maze.cells[tunnel.other]}));
  ck_assert(sheet.blocks(Line{maze.cells[tunnel.cell], tunnel.middle()}));
  // On paper, the floor is in a piece more for each tunnel.
  cv::Mat1i pieces;
  cv::connectedComponents(~sheet.wall_mask(), pieces, 4);
  std::set<int> corridors;
  for (const cv::Point cell : maze.cells) corridors.insert(pieces(cell));
  ck_assert_int_eq(corridors.size(),
                   1 + std::ranges::count(maze.walls, Wall::Kind::kTunnel, &Wall::kind));
}
END_TEST

START_TEST(a_seed_always_gives_the_same_maze) {
  constexpr std::array<unsigned, kShapes> kFingerprints{3821445653, 1563147495, 3978849484,
                                                        4107647863, 491076762,  538973611};
  const auto fingerprint = [&](unsigned seed) {
    std::uint64_t sum = 0;
    for (const Wall& wall : generate({.shape = Shape(_i), .seed = seed, .loops = 0.1}).walls) {
      sum = scramble(sum + (wall.standing ? 1 : 0) + 2 * wall.cell);
    }
    return static_cast<unsigned>(sum);
  };
  ck_assert_uint_eq(fingerprint(7), kFingerprints.at(_i));
  ck_assert_uint_ne(fingerprint(8), fingerprint(7));
}
END_TEST

START_TEST(the_true_route_keeps_to_clean_paper) {
  cv::RNG random = seeded(_i);
  const MazeSpec spec{.shape = Shape(_i % kShapes),
                      .cells = random.uniform(kMinCells, 20),
                      .seed = random.next(),
                      .ends = Ends(_i % 5),
                      .loops = _i % 7 == 0 ? 0.2 : 0};
  const Sheet sheet(spec, {.pen = Pen(random.uniform(0, 4))});
  const Line route = sheet.route();
  EXPECT_VERDICT(check_path(sheet, route), kRight);
  ck_assert(pixels_join_ends(sheet));
  cv::Mat4b walls;
  paint(sheet.drawing(), 1, walls);
  for (std::size_t i = 1; i < route.size(); ++i) {
    cv::LineIterator pixel(walls, route[i - 1], route[i]);
    for (int n = 0; n < pixel.count; ++n, ++pixel) ck_assert(walls(pixel.pos()) == walls(0, 0));
  }
}
END_TEST

START_TEST(closing_any_door_of_a_perfect_maze_cuts_it) {
  Sheet sheet({.shape = Shape(_i), .cells = 7});
  ck_assert(!sheet.door_with_detour());
  for (const int door : sheet.doors_on_route()) {
    Sheet walled = sheet;
    walled.set_wall(door, true);
    Sheet barred = sheet;
    const Line& line = sheet.maze().walls[door].line;
    barred.add(sheet.pen_stroke(line.front(), line.back()));
    for (const Sheet* edited : {&walled, &barred}) {
      ck_assert(edited->route().empty());
      ck_assert(!pixels_join_ends(*edited));
      ck_assert(check_path(*edited, sheet.route()) != Verdict::kRight);
    }
  }
}
END_TEST

START_TEST(percolation_follows_its_two_chances) {
  const auto floor = [](Percolation chances) {
    return cv::countNonZero(percolate({101, 61}, {50, 30}, 1, chances));
  };
  ck_assert_int_eq(floor({0, 0}), 101 * 61);
  ck_assert_int_eq(floor({1, 1}), 1);
  ck_assert_int_eq(floor({1, 0}), 101 + 61 - 1);  // it can only go straight on
  cv::Mat1i pieces;
  ck_assert_int_eq(cv::connectedComponents(percolate({101, 61}, {50, 30}, 1), pieces, 4), 2);
}
END_TEST

START_TEST(bad_requests_are_refused) {
  const auto refuses = [](const auto& request) {
    try {
      request();
    } catch (const std::invalid_argument&) {
      return true;
    }
    return false;
  };
  ck_assert(refuses([] { generate({.cells = kMinCells - 1}); }));
  ck_assert(refuses([] { generate({.cells = kMaxCells + 1}); }));
  ck_assert(refuses([] { percolate({8, 8}, {8, 0}, 1); }));
  ck_assert(refuses([] { return Clip("no-such-scene"); }));
}
END_TEST

START_TEST(the_oracle_names_each_fault) {
  const Sheet sheet;
  const Line route = sheet.route();
  EXPECT_VERDICT(check_path(sheet, Line()), kMissing);
  EXPECT_VERDICT(check_path(sheet, Line(route.rbegin(), route.rend())), kRight);
  EXPECT_VERDICT(check_path(sheet, first_part(route, length(route) / 2)), kWrongEnds);
  EXPECT_VERDICT(check_path(sheet, Line{sheet.start(), sheet.goal()}), kCrossesWall);

  const float left = sheet.bounds().x - sheet.pitch() / 4;
  const float top = sheet.bounds().y - sheet.pitch() / 4;
  const float bottom = sheet.bounds().br().y + sheet.pitch() / 4;
  const Line round{{sheet.start().x, top}, {left, top}, {left, bottom}, {sheet.goal().x, bottom}};
  EXPECT_VERDICT(check_path(sheet, round), kOutside);

  Sheet opened = sheet;
  opened.set_wall(sheet.wall_with_shortcut().value_or(-1), false);
  EXPECT_VERDICT(check_path(opened, route), kTooLong);

  const Sheet marked({.ends = Ends::kMarks});
  Line backwards = marked.route();
  std::ranges::reverse(backwards);
  EXPECT_VERDICT(check_path(marked, backwards), kWrongEnds);
}
END_TEST

START_TEST(a_title_stands_clear_above_the_maze) {
  const Sheet sheet({.ends = Ends(_i)}, {.title = "Find the way"});
  Drawing untitled = sheet.drawing();
  untitled.title.clear();
  cv::Mat4b with;
  cv::Mat4b without;
  paint(sheet.drawing(), 1, with);
  paint(untitled, 1, without);
  const cv::Rect letters = cv::boundingRect(with.reshape(1) != without.reshape(1));
  ck_assert_int_gt(letters.height, sheet.pitch() / 2);
  for (const Stroke& stroke : untitled.strokes) {
    ck_assert_float_gt(std::min(stroke.from.y, stroke.to.y) - stroke.width, letters.br().y);
  }
}
END_TEST

START_TEST(a_line_is_as_wide_as_asked) {
  for (const float width : {0.3F, 1.F, 2.6F, 9.F}) {
    cv::Mat4b canvas = cv::Mat4b::zeros(32, 32);
    const float y = 15 + 0.3F * static_cast<float>(_i);
    paint({.from = {-9, y}, .to = {40, y}, .width = width, .color = {255, 0, 0}}, 1, canvas);
    ck_assert_double_eq_tol(cv::sum(canvas.col(16))[0] / 255, width, 0.02);
  }
}
END_TEST

START_TEST(the_picture_is_where_the_projection_says) {
  cv::RNG random = seeded(_i);
  const Sheet sheet({.seed = random.next(), .ends = Ends::kMarks});
  Shot shot = clean_shot();
  shot.fill = 0.55;
  shot.roll = random.uniform(0.0, 360.0);
  shot.tilt = random.uniform(0.0, 50.0);
  shot.pan = random.uniform(-15.0, 15.0);
  shot.barrel = random.uniform(0.0, 0.3);
  shot.curl = random.uniform(0.0, 0.15);
  shot.wave = random.uniform(0.0, 0.01);
  shot.slide = {0.05, -0.03};
  if (_i % 2 == 1) shot.defocus = 1;
  const Projection projection(sheet, shot);
  const cv::Point2f expected = projection.to_frame(sheet.start());
  ck_assert_float_lt(distance(green_centre(Camera().film(sheet, shot)), expected), 0.15);
  for (const cv::Point2f cell : sheet.maze().cells) {
    ck_assert_float_lt(distance(projection.to_sheet(projection.to_frame(cell)), cell), 0.01);
  }
}
END_TEST

START_TEST(light_and_noise_are_as_asked) {
  const Sheet sheet({.shape = Shape::kEmpty}, {.paper = cv::Vec3b::all(100)});
  const auto measure = [&sheet](const Shot& shot) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(Camera().film(sheet, shot)(cv::Rect(280, 200, 80, 80)), mean, deviation);
    return std::pair(mean[1], deviation[1]);
  };
  Shot shot = clean_shot();
  ck_assert_double_eq_tol(measure(shot).first, 100, 1e-6);
  ck_assert_double_lt(measure(shot).second, 1e-3);  // one pixel that differs would give 0.01
  shot.exposure = 2;
  shot.shadow = {.depth = 0.25, .edge = {-0.3, 0}};
  ck_assert_double_eq_tol(measure(shot).first, 150, 1);
  shot.noise = 6;
  ck_assert_double_eq_tol(measure(shot).first, 150, 1);
  ck_assert_double_eq_tol(measure(shot).second, 6, 0.4);
  shot = clean_shot();
  shot.glare = {.strength = 2, .radius = 0.5};
  ck_assert_double_eq(measure(shot).first, 255);
}
END_TEST

START_TEST(motion_smears_along_its_direction_only) {
  const Sheet sheet({.ends = Ends::kMarks});
  Shot shot = clean_shot();
  const cv::Mat3b still = Camera().film(sheet, shot);
  shot.motion = {8, 0};
  const cv::Mat3b moved = Camera().film(sheet, shot);
  const auto sharpness_kept = [&](int dx, int dy) {
    cv::Mat before;
    cv::Mat after;
    cv::Sobel(still, before, CV_32F, dx, dy);
    cv::Sobel(moved, after, CV_32F, dx, dy);
    return cv::norm(after) / cv::norm(before);
  };
  ck_assert_double_lt(sharpness_kept(1, 0), 0.6);
  ck_assert_double_gt(sharpness_kept(0, 1), 0.9);
  ck_assert_float_lt(distance(green_centre(moved), green_centre(still)), 0.15);
}
END_TEST

START_TEST(each_format_holds_the_standard_red) {
  const std::array<std::pair<Colorimetry, cv::Vec3b>, 3> standards{
      {{{0.2126, 0.0722, false}, {63, 102, 240}},
       {kCameraColors, {81, 90, 240}},
       {{}, {76, 85, 255}}}};
  for (const auto& [colorimetry, yuv] : standards) {
    Frame frame(cv::Mat3b(17, 33, {0, 0, 255}), Format(_i), colorimetry);
    const Image image = frame.image();
    const cv::Vec3b expected = Format(_i) == Format::kBgrx ? cv::Vec3b(255, 0, 0) : yuv;
    for (int c = 0; c < 3; ++c) {
      const Channel& channel = image.channels.at(c);
      const std::uint8_t* last = channel.data + (16 >> channel.shift_y) * channel.row_stride +
                                 (32 >> channel.shift_x) * channel.pixel_stride;
      ck_assert(last <= &frame.bytes().back());
      ck_assert_int_eq(*channel.data, expected[c]);
      ck_assert_int_eq(*last, expected[c]);
    }
  }
}
END_TEST

/// Whether the whole maze is in the frame.
bool in_view(const Moment& moment) {
  const cv::Rect2d frame({}, moment.shot.size);
  return moment.shot.sheet_present &&
         std::ranges::all_of(
             seen_in(*moment.sheet, moment.shot, moment.sheet->maze().outline),
             [&frame](Point at) { return frame.contains(cv::Point2d(at.x, at.y)); });
}

START_TEST(a_scene_expects_its_own_true_route) {
  ck_assert_int_eq(scenes().size(), kScenes);
  const SceneInfo& scene = scenes()[_i];
  for (unsigned seed = 0; seed < kGridShapes; ++seed) {
    const Clip clip(scene.name, {.shape = Shape(seed), .seed = seed},
                    seed == 3 ? cv::Size(480, 640) : cv::Size(640, 480));
    const Line first_route = clip.at(0).sheet->route();
    bool first_route_fails = false;
    for (int frame = 0; frame < clip.frames(); frame += 3) {
      const Moment moment = clip.at(frame);
      const auto path = seen_in(*moment.sheet, moment.shot, moment.sheet->route());
      const bool needs_path = moment.expect == Expect::kRoute;
      ck_assert((assess(moment, {}) == Verdict::kMissing) == needs_path);
      if (moment.expect == Expect::kNoPath) continue;
      EXPECT_VERDICT(assess(moment, path), kRight);
      ck_assert_msg(!needs_path || in_view(moment) || std::string(scene.name) == "close-up",
                    "%s, seed %u, frame %d is cropped", scene.name, seed, frame);
      first_route_fails |=
          assess(moment, seen_in(*moment.sheet, moment.shot, first_route)) != Verdict::kRight;
    }
    ck_assert_msg(first_route_fails == scene.edits, "%s, seed %u", scene.name, seed);
  }
}
END_TEST

START_TEST(a_frame_does_not_depend_on_those_before) {
  const std::array<cv::Size, 4> sizes{{{161, 121}, {1, 1}, {9, 200}, {200, 9}}};
  for (const cv::Size size : sizes) {
    const Clip clip(scenes()[_i].name, {.shape = Shape(_i % kShapes)}, size);
    Camera camera;
    for (int frame = 0; frame < clip.frames(); frame += size == sizes[0] ? 15 : 40) {
      const Moment moment = clip.at(frame);
      const cv::Mat3b fresh = Camera().film(*moment.sheet, moment.shot);
      ck_assert_double_eq(cv::norm(camera.film(*moment.sheet, moment.shot), fresh), 0);
    }
  }
}
END_TEST

int run() {
  return test::run_suite("simulate", {{a_maze_without_loops_is_a_tree, kGridShapes},
                                      {a_weave_is_a_tree_that_needs_its_tunnels, 8},
                                      {a_seed_always_gives_the_same_maze, kShapes},
                                      {the_true_route_keeps_to_clean_paper, 60},
                                      {closing_any_door_of_a_perfect_maze_cuts_it, kGridShapes},
                                      {percolation_follows_its_two_chances},
                                      {bad_requests_are_refused},
                                      {the_oracle_names_each_fault},
                                      {a_title_stands_clear_above_the_maze, 2},
                                      {a_line_is_as_wide_as_asked, 4},
                                      {the_picture_is_where_the_projection_says, 20},
                                      {light_and_noise_are_as_asked},
                                      {motion_smears_along_its_direction_only},
                                      {each_format_holds_the_standard_red, 4},
                                      {a_scene_expects_its_own_true_route, kScenes},
                                      {a_frame_does_not_depend_on_those_before, kScenes}});
}

}  // namespace
}  // namespace mazesolve::sim

int main() {
  return mazesolve::sim::run();
}
