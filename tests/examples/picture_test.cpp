// The command on pictures as people save them, and the maze that it prints.

#include <filesystem>
#include <iterator>
#include <opencv2/core.hpp>

#include "examples/command.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

struct Variant {
  const char* name;
  Words options;
};

const Variant kVariants[] = {
    {"plain.png", {}},
    {"deep.png", {"-define", "png:bit-depth=16", "-define", "png:color-type=2"}},
    {"palette.png", {"-colors", "32", "-define", "png:color-type=3"}},
    {"interlaced.png", {"-interlace", "PNG"}},
    // What is transparent is black underneath, as drawing programs leave it.
    {"clear.png",
     {"-fuzz", "20%", "-transparent", "white", "-background", "black", "-alpha", "background"}},
    {"plain.jpg", {}},
    {"progressive.jpg", {"-interlace", "JPEG"}},
    {"cmyk.jpg", {"-colorspace", "CMYK"}},
    {"plain.gif", {}},
    {"plain.bmp", {}},
    {"lossy.webp", {}},
    {"lossless.webp", {"-define", "webp:lossless=true"}},
    {"plain.tif", {"-compress", "LZW"}},
    {"cmyk.tif", {"-colorspace", "CMYK"}},
};

START_TEST(every_format_gives_the_route) {
  enter_empty_folder();
  write_picture(kVariants[_i].name, marked_sheet(), kVariants[_i].options);
  expect_route({kVariants[_i].name});
}
END_TEST

START_TEST(exif_orientation_is_applied) {
  // How a camera stores the picture, for each orientation from 1 to 8.
  const Words stored[] = {{},
                          {"-flop"},
                          {"-rotate", "180"},
                          {"-flip"},
                          {"-transpose"},
                          {"-rotate", "-90"},
                          {"-transverse"},
                          {"-rotate", "90"}};
  enter_empty_folder();
  for (const std::string name : {"photo.jpg", "photo.png", "photo.webp", "photo.tif"}) {
    write_picture(name, marked_sheet(), stored[_i]);
    tool({"exiftool", "-n", "-EXIF:Orientation=" + std::to_string(_i + 1), name});
    expect_route({name});
  }
}
END_TEST

START_TEST(any_name_will_do) {
  const char* const names[] = {"a maze ! fakesink #1.PNG", "labyrinthe \u00e9t\u00e9 %20.Png",
                               "latin\xe9 a:b \"c\".png", "misnamed.jpg"};
  enter_empty_folder();
  write_picture("maze.png");
  std::filesystem::rename("maze.png", names[_i]);
  const std::string output = std::string("out ") + names[_i];
  expect_route({names[_i], "-o", output});
  ck_assert(std::filesystem::file_size(output) > 0);
  g_autofree gchar* uri =
      g_filename_to_uri(std::filesystem::absolute(names[_i]).c_str(), nullptr, nullptr);
  expect_route({uri});
}
END_TEST

START_TEST(a_picture_of_48_megapixels_is_solved) {
  enter_empty_folder();
  write_picture("maze.png");
  tool({"ffmpeg", "-i", "maze.png", "-vf", "scale=6000:6000:flags=bilinear,pad=8000:6000:0:0:white",
        "-pix_fmt", "yuvj420p", "-q:v", "4", "large.jpg"});
  expect_route({"large.jpg"}, marked_sheet(), 6000.0 / marked_sheet().size().width);
}
END_TEST

START_TEST(a_picture_over_the_limit_is_halved) {
  enter_empty_folder();
  const std::string name = _i == 0 ? "long.jpg" : "long.png";
  write_picture("maze.png");
  tool({"ffmpeg", "-i", "maze.png", "-vf",
        "scale=1200:1200,pad=8400:1200:0:0:white,transpose=cclock", "-q:v", "4", name});
  tool({"exiftool", "-n", "-EXIF:Orientation=6", name});
  const double scale = 600.0 / marked_sheet().size().width;
  expect_route({name}, marked_sheet(), scale);
  ck_assert(contains(run(command({name})).err, "half its size"));
  expect_route({name, "--size", "2800x400"}, marked_sheet(), scale * 2 / 3);
  expect_fault(run(command({name, "--start", "5,5"})), name, "give --size");
}
END_TEST

const char* const kOutputs[] = {"out.png", "out.JPG", "out.webp", "out.tiff", "out.bmp"};

START_TEST(the_output_shows_the_path) {
  enter_empty_folder();
  write_picture("maze.png");
  write_file(kOutputs[_i], "an earlier output");
  const Outcome outcome = run(command({"maze.png", "-o", kOutputs[_i]}));
  ck_assert_str_eq(outcome.out.c_str(), "maze.png: solved\n");
  ck_assert_str_eq(outcome.err.c_str(), "");
  ck_assert((files_here() == Words{"maze.png", kOutputs[_i]}));
  const cv::Mat3b output = read_picture(kOutputs[_i]);
  ck_assert(output.size() == marked_sheet().size());
  ck_assert_int_gt(count_red(output), count_red(read_picture("maze.png")) + 500);
}
END_TEST

START_TEST(a_picture_gives_the_elements_answer_whatever_is_written) {
  enter_empty_folder();
  write_picture("maze.jpg");
  const auto path_with = [](const Words& output) {
    return points_in(tool(command(Words{"maze.jpg", "--json"} + output)), "path");
  };
  const std::vector<Point> of_element = path_with({"-o", "out.mkv", "--duration", "0.01"});
  for (const Words& output : {Words{}, Words{"-o", "out.png"}, Words{"-o", "out.pdf", "--all"}}) {
    ck_assert(path_with(output) == of_element);
  }
}
END_TEST

START_TEST(a_picture_with_no_maze_gives_status_1_and_is_unchanged) {
  enter_empty_folder();
  tool({"convert", "-size", "201x99", "gradient:blue-yellow", "-depth", "8", "sky.png"});
  const Outcome outcome = run(command({"sky.png", "--json", "-o", "out.png"}));
  ck_assert_int_eq(outcome.status, 1);
  ck_assert(contains(outcome.out, R"("state":"searching")"));
  ck_assert(cv::norm(read_picture("sky.png"), read_picture("out.png"), cv::NORM_INF) == 0);
}
END_TEST

START_TEST(ends_can_be_given) {
  enter_empty_folder();
  const sim::Sheet sheet({.cells = 8, .seed = 2, .ends = sim::Ends::kNone});
  write_picture("maze.png", sheet);
  const Outcome without = run(command({"maze.png"}));
  ck_assert_int_eq(without.status, 1);
  ck_assert(contains(without.out, "not solved"));
  const auto text = [](cv::Point p) { return std::to_string(p.x) + "," + std::to_string(p.y); };
  expect_route({"maze.png", "--start", text(sheet.start()), "--goal", text(sheet.goal())}, sheet);
}
END_TEST

const char* const kBlues[] = {"path-color=0xff0000ff", "path-color=blue", "path-color=#0000ff"};

START_TEST(mirror_size_and_properties_apply) {
  enter_empty_folder();
  write_picture("maze.png", marked_sheet(), {"-flop"});
  const std::string side = std::to_string(2 * marked_sheet().size().width);
  expect_route(
      {"maze.png", "--mirror", "--size", side + "x" + side, "-o", "out.png", "--set", kBlues[_i]},
      marked_sheet(), 2);
  cv::Mat1b blue;
  cv::inRange(read_picture("out.png"), cv::Vec3b(0, 0, 255), cv::Vec3b(0, 0, 255), blue);
  ck_assert_int_gt(cv::countNonZero(blue), 500);
}
END_TEST

START_TEST(the_plugin_is_found_beside_the_program_or_by_the_usual_search) {
  enter_empty_folder();
  write_picture("maze.png");
  std::filesystem::copy_file(command({}).front(), "moved");
  tool({"./moved", "maze.png"});
  g_unsetenv("GST_PLUGIN_PATH");
  expect_route({"maze.png"});
}
END_TEST

const char* const kShapes[] = {"square", "circular", "hexagonal", "triangular"};

START_TEST(a_printed_maze_can_be_solved) {
  enter_empty_folder();
  tool(command({"--print", "maze.pdf", "--shape", kShapes[_i], "--seed", "7"}));
  ck_assert(contains(tool({"pdfinfo", "maze.pdf"}), "(A4)"));
  ck_assert_uint_gt(points_in(tool(command({"maze.pdf", "--json"})), "path").size(), 10);
  tool({"pdftoppm", "-r", "80", "-png", "-singlefile", "maze.pdf", "page"});
  ck_assert_uint_gt(points_in(tool(command({"page.png", "--json"})), "path").size(), 10);
}
END_TEST

START_TEST(the_manual_covers_every_option) {
  ck_assert(tool(command({"--version"})).starts_with("mazesolve "));
  std::string manual = read_file(SOURCE_DIR "/tools/command/mazesolve.1");
  std::erase(manual, '\\');
  const std::string page = read_file(SOURCE_DIR "/docs/command.md");
  g_auto(GStrv) words = g_strsplit_set(tool(command({"--help"})).c_str(), " =\n.", -1);
  int options = 0;
  for (GStrv word = words; *word != nullptr; ++word) {
    if (!g_str_has_prefix(*word, "--")) continue;
    ++options;
    ck_assert_msg(contains(manual, *word) && contains(page, *word), "%s is missing", *word);
  }
  ck_assert_int_gt(options, 10);
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("command on pictures",
                   {{every_format_gives_the_route, std::size(kVariants)},
                    {exif_orientation_is_applied, 8},
                    {any_name_will_do, 4},
                    {a_picture_of_48_megapixels_is_solved},
                    {a_picture_over_the_limit_is_halved, 2},
                    {the_output_shows_the_path, std::size(kOutputs)},
                    {a_picture_with_no_maze_gives_status_1_and_is_unchanged},
                    {a_picture_gives_the_elements_answer_whatever_is_written},
                    {ends_can_be_given},
                    {mirror_size_and_properties_apply, std::size(kBlues)},
                    {the_plugin_is_found_beside_the_program_or_by_the_usual_search},
                    {a_printed_maze_can_be_solved, std::size(kShapes)},
                    {the_manual_covers_every_option}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
