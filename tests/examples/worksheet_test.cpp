// The command on PDFs and on several inputs, and the pages that it prints.

#include <csignal>
#include <filesystem>
#include <format>
#include <iterator>
#include <opencv2/core.hpp>
#include <ranges>

#include "examples/command.hpp"
#include "simulate/oracle.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

namespace fs = std::filesystem;

constexpr int kPageSide = 600;  // points

/// Half a page across, with one point for a pixel.
sim::Sheet sheet_of(unsigned seed) {
  return sim::Sheet({.cells = 10, .seed = seed}, {.pitch = 22});
}

/// The operators that draw `sheet_of(seed)` with its corner at a place from the top left.
std::string drawing_of(unsigned seed, cv::Point place = {}) {
  std::string text = std::format("q 1 0 0 -1 {} {} cm 3 w 1 J\n", place.x, kPageSide - place.y);
  for (const sim::Wall& wall : sheet_of(seed).maze().walls) {
    const cv::Point2f from = wall.line.front();
    const cv::Point2f to = wall.line.back();
    if (wall.standing) text += std::format("{} {} m {} {} l S\n", from.x, from.y, to.x, to.y);
  }
  return text + "Q\n";
}

/// With no table of contents, which readers work out. `entries` go into each page's dictionary.
void write_pdf(const std::string& name, const Words& pages,
               const std::string& entries = "/MediaBox[0 0 600 600]") {
  std::string kids;
  std::string objects;
  for (int id = 3; const std::string& content : pages) {
    kids += std::format("{} 0 R ", id);
    objects += std::format("{} 0 obj\n<</Type/Page/Parent 2 0 R{}/Contents {} 0 R>>\nendobj\n", id,
                           entries, id + 1);
    objects += std::format("{} 0 obj\n<</Length {}>>\nstream\n{}\nendstream\nendobj\n", id + 1,
                           content.size(), content);
    id += 2;
  }
  write_file(name, std::format("%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n"
                               "2 0 obj\n<</Type/Pages/Count {}/Kids[{}]>>\nendobj\n"
                               "{}trailer\n<</Root 1 0 R>>\n%%EOF\n",
                               pages.size(), kids, objects));
}

Words lines_of(const std::string& text) {
  Words lines = text | std::views::split('\n') | std::ranges::to<Words>();
  std::erase(lines, "");
  return lines;
}

/// `line` is of `--json`, for a page of `side` points that has `drawing_of(seed, place)`.
void expect_way(const std::string& line, unsigned seed, cv::Point place = {},
                double side = kPageSide) {
  const std::string width = R"("width":)";
  const double scale = side / std::stod(line.substr(line.find(width) + width.size()));
  std::vector<Point> path = points_in(line, "path");
  for (Point& point : path) {
    point = {(point.x + 0.5) * scale - place.x, (point.y + 0.5) * scale - place.y};
  }
  ck_assert_str_eq(name(check_path(sheet_of(seed), path)).data(),
                   name(sim::Verdict::kRight).data());
}

int count_pages(const std::string& pdf) {
  return std::stoi(tool({"qpdf", "--show-npages", pdf}));
}

/// With a pixel for a point, and by another renderer than the command's.
cv::Mat3b read_page(const std::string& pdf, int page) {
  tool({"pdftoppm", "-r", "72", "-f", std::to_string(page), "-singlefile", pdf, "seen"});
  cv::Mat3b picture = read_picture("seen.ppm");
  fs::remove("seen.ppm");
  return picture;
}

const cv::Point kQuarters[] = {{0, 0}, {300, 0}, {0, 300}, {300, 300}};

std::string four_mazes() {
  std::string page;
  for (unsigned i = 0; i < 4; ++i) page += drawing_of(i, kQuarters[i]);
  return page;
}

START_TEST(each_page_gives_a_line_with_its_file_and_number) {
  enter_empty_folder();
  write_pdf("book.pdf", {drawing_of(1), "", drawing_of(2)});
  write_picture("maze.png");
  const Words lines = lines_of(tool(command({"book.pdf", "maze.png", "--json"})));
  ck_assert_uint_eq(lines.size(), 4);
  for (int page = 1; page <= 3; ++page) {
    ck_assert(lines[page - 1].starts_with(std::format(R"({{"file":"book.pdf","page":{},)", page)));
  }
  expect_way(lines[0], 1);
  ck_assert(contains(lines[1], R"("state":"searching")"));
  expect_way(lines[2], 2);
  ck_assert(lines[3].starts_with(R"({"file":"maze.png","page":1,)"));

  const std::string chosen = tool(command({"book.pdf", "--json", "--page", "3-9", "--dpi", "144"}));
  ck_assert(lines_of(chosen).size() == 1 && contains(chosen, R"("width":1200,)"));
  expect_way(chosen, 2);
}
END_TEST

START_TEST(all_gives_every_maze_of_a_page) {
  enter_empty_folder();
  write_pdf("sheet.pdf", {four_mazes(), ""});
  const Words lines = lines_of(tool(command({"sheet.pdf", "--all", "--json"})));
  ck_assert_uint_eq(lines.size(), 5);
  for (unsigned i = 0; i < 4; ++i) expect_way(lines[i], i, kQuarters[i]);
  ck_assert(contains(lines[4], R"("state":"searching")"));

  tool(command({"sheet.pdf", "--all", "--page", "1", "--size", "1200x1200", "-o", "out.png"}));
  const cv::Mat3b picture = read_picture("out.png");
  for (const cv::Point place : kQuarters) {
    ck_assert_int_gt(count_red(picture({2 * place, cv::Size(600, 600)})), 1000);
  }
}
END_TEST

START_TEST(answers_are_the_pages_with_their_routes) {
  enter_empty_folder();
  write_pdf("sheet.pdf", {"", four_mazes()});
  write_picture("maze.png");
  tool(command({"sheet.pdf", "maze.png", "--all", "-o", "answers.pdf"}));
  ck_assert_int_eq(count_pages("answers.pdf"), 3);
  ck_assert_int_eq(count_red(read_page("answers.pdf", 1)), 0);
  ck_assert_int_gt(count_red(read_page("answers.pdf", 3)), 3000);

  const cv::Mat3b before = read_page("sheet.pdf", 2);
  const cv::Mat3b after = read_page("answers.pdf", 2);
  ck_assert(after.size() == before.size());
  for (unsigned i = 0; i < 4; ++i) {
    const sim::Sheet sheet = sheet_of(i);
    const cv::Point2f place = kQuarters[i];
    for (const sim::Wall& wall : sheet.maze().walls) {
      if (wall.standing) ck_assert(after(cv::Point(wall.middle() + place)) == cv::Vec3b());
    }
    for (const cv::Point door : sheet.route() | std::views::drop(2)) {
      const cv::Rect near(door + kQuarters[i] - cv::Point(9, 9), cv::Size(19, 19));
      ck_assert_int_gt(count_red(after(near)), 0);
    }
  }
  // The one image is the picture: the pages have stayed lines.
  ck_assert_uint_eq(lines_of(tool({"pdfimages", "-list", "answers.pdf"})).size(), 2 + 1);
}
END_TEST

START_TEST(a_page_is_read_as_a_viewer_shows_it) {
  enter_empty_folder();
  // The drawing is turned back, and only its quarter of the page is shown.
  write_pdf("turned.pdf", {"0 1 -1 0 600 0 cm\n" + drawing_of(1) + drawing_of(2, {300, 300})},
            "/MediaBox[0 0 600 600]/CropBox[0 0 300 300]/Rotate 90");
  tool(
      {"qpdf", "--warning-exit-0", "--encrypt", "", "owner", "256", "--", "turned.pdf", "no name"});
  expect_way(tool(command({"no name", "--json", "-o", "answers.pdf"})), 1, {}, kPageSide / 2.0);
  const cv::Mat3b answer = read_page("answers.pdf", 1);
  ck_assert(answer.size() == cv::Size(300, 300));
  for (const sim::Wall& wall : sheet_of(1).maze().walls) {
    if (wall.standing) ck_assert(answer(cv::Point(wall.middle())) == cv::Vec3b());
  }
}
END_TEST

START_TEST(a_pdf_that_cannot_be_read_is_refused_by_name) {
  enter_empty_folder();
  tool(command({"--print", "good.pdf"}));
  tool({"qpdf", "--encrypt", "user", "owner", "256", "--", "good.pdf", "locked.pdf"});
  const std::string bytes = read_file("good.pdf");
  write_file("cut.pdf", bytes.substr(0, bytes.size() - 200));
  write_file("hollow.pdf", "%PDF-1.4\nnothing\n%%EOF\n");
  write_file("moved.pdf", "<!DOCTYPE html><html><body>This file has moved.</body></html>\n");
  write_file("heavy.pdf", bytes);
  fs::resize_file("heavy.pdf", (1 << 30) + 1);
  write_pdf("long.pdf", Words(1001));
  write_pdf("wide.pdf", {""}, "/MediaBox[0 0 14401 600]");
  write_pdf("garbled.pdf", {drawing_of(1) + "1 x7 l S"});
  const std::pair<const char*, const char*> cases[] = {
      {"locked.pdf", "encrypted"}, {"cut.pdf", "end is missing"}, {"hollow.pdf", "damaged"},
      {"moved.pdf", "not a PDF"},  {"heavy.pdf", "1 GiB"},        {"long.pdf", "limit of 1000"},
      {"wide.pdf", "200 inches"},  {"garbled.pdf", "damaged"}};
  for (const auto& [name, cause] : cases) {
    expect_fault(run(command({name, "-o", "answers.pdf"})), name, cause);
    ck_assert(!fs::exists("answers.pdf"));
  }
  ck_assert_int_eq(run(command({"long.pdf", "--page", "1001"})).status, 1);
  expect_fault(run(command({"long.pdf", "--page", "1002"})), "long.pdf", "no page 1002");
  expect_fault(run(command({"long.pdf", "--page", "1-2", "-o", "one.png"})), "long.pdf", "--page");
}
END_TEST

START_TEST(one_bad_page_or_file_spoils_no_other) {
  enter_empty_folder();
  write_pdf("book.pdf", {drawing_of(1), "1 x7 l S", drawing_of(2)});
  write_picture("maze.png");
  const Outcome outcome = run(command({"book.pdf", "absent.png", "maze.png", "-o", "answers.pdf"}));
  ck_assert_int_eq(outcome.status, 2);
  ck_assert_str_eq(outcome.out.c_str(),
                   "book.pdf, page 1: solved\nbook.pdf, page 3: solved\nmaze.png: solved\n"
                   "3 of 3 mazes solved\n");
  const Words faults = lines_of(outcome.err);
  ck_assert(faults.size() == 2 && contains(faults[0], "book.pdf, page 2: ") &&
            contains(faults[1], "absent.png: "));
  ck_assert_int_eq(count_pages("answers.pdf"), 4);
  ck_assert(contains(tool({"pdftotext", "-f", "2", "-l", "2", "answers.pdf", "-"}), "damaged"));
}
END_TEST

START_TEST(a_flipped_bit_gives_no_other_maze) {
  enter_empty_folder();
  tool(command({"--print", "book.pdf", "--pages", "2", "--seed", "1"}));
  std::string bytes = read_file("book.pdf");
  cv::RNG random(_i + 1);
  const int first_page = static_cast<int>(bytes.find("stream\n"));
  bytes[first_page + random.uniform(100, 1000)] ^= static_cast<char>(1 << random(8));
  write_file("book.pdf", bytes);
  const Outcome outcome = run(command({"book.pdf"}));
  expect_fault(outcome, "book.pdf, page 1", "damaged");
  ck_assert_str_eq(outcome.out.c_str(), "book.pdf, page 2: solved\n");
}
END_TEST

START_TEST(a_page_that_never_ends_is_given_up) {
  enter_empty_folder();
  std::string endless;
  for (int i = 0; i < 300'000; ++i) endless += "0 0 m 600 500 l 0 600 l f\n";
  write_pdf("book.pdf", {endless, drawing_of(1)});
  // Each process has this limit for itself, and it spares the test the command's own.
  const Outcome outcome = run(Words{"prlimit", "--cpu=2:"} + command({"book.pdf"}));
  expect_fault(outcome, "book.pdf, page 1", "over the limit");
  ck_assert_str_eq(outcome.out.c_str(), "book.pdf, page 2: solved\n");
}
END_TEST

START_TEST(a_folder_gets_a_file_for_each_input) {
  enter_empty_folder();
  fs::create_directory("other");
  write_picture("maze.png");
  write_picture("maze.gif");
  write_picture("other/maze.jpg");
  write_pdf("book.pdf", {drawing_of(1), drawing_of(2)});
  write_video("clip.mov");
  tool(
      command({"maze.png", "maze.gif", "other/maze.jpg", "book.pdf", "clip.mov", "-o", "new/out"}));
  fs::current_path("new/out");
  ck_assert((files_here() == Words{"book-solved.pdf", "clip-solved.mp4", "maze-solved-2.png",
                                   "maze-solved.jpg", "maze-solved.png"}));
  ck_assert_int_eq(count_pages("book-solved.pdf"), 2);
  ck_assert_int_eq(count_frames("clip-solved.mp4"), kVideoFrames);
  ck_assert_int_gt(count_red(read_picture("maze-solved-2.png")), 1000);
}
END_TEST

START_TEST(nothing_is_overwritten_by_surprise) {
  enter_empty_folder();
  write_picture("a.png");
  write_picture("b.png");
  write_file("a-solved.png", "mine");
  expect_fault(run(command({"a.png", "b.png", "-o", "."})), "a-solved.png", "--overwrite");
  ck_assert(read_file("a-solved.png") == "mine" && fs::exists("b-solved.png"));
  tool(command({"a.png", "-o", ".", "--overwrite"}));
  const std::string solved = read_file("a-solved.png");
  ck_assert(solved != "mine");
  write_picture("a.png", marked_sheet(), {"-flop"});
  expect_fault(run(command({"a.png", "a-solved.png", "-o", ".", "--overwrite"})), "a-solved.png",
               "never overwritten");
  ck_assert(read_file("a-solved.png") == solved);

  // As from `-o *.pdf`.
  tool(command({"--print", "first.pdf"}));
  const std::string first = read_file("first.pdf");
  expect_fault(run(command({"-o", "first.pdf", "a.png"})), "first.pdf", "--overwrite");
  ck_assert(read_file("first.pdf") == first);

  // Earlier answers give way, but only to complete ones.
  tool(command({"a.png", "-o", "answers.pdf"}));
  tool(command({"a.png", "b.png", "-o", "answers.pdf"}));
  const Outcome partial = run(command({"a.png", "absent.png", "-o", "answers.pdf"}));
  ck_assert(partial.status == 2 && contains(partial.err, "answers.part-"));
  ck_assert_int_eq(count_pages("answers.pdf"), 2);
}
END_TEST

START_TEST(a_full_disk_ends_the_answers_in_one_line) {
  enter_empty_folder();
  write_picture("maze.png");
  fs::create_symlink("/dev/full", "answers.pdf");
  expect_fault(run(command({"maze.png", "maze.png", "-o", "answers.pdf"})), "answers.pdf",
               "No space left");
}
END_TEST

START_TEST(an_interrupted_run_keeps_the_pages_that_are_done) {
  enter_empty_folder();
  write_pdf("book.pdf", Words(1000, drawing_of(1)));
  Program program(command({"book.pdf", "-o", "answers.pdf"}));
  wait_until("a page is done", [&] { return contains(program.out(), "solved"); });
  program.signal(SIGINT);
  const Outcome outcome = program.wait();
  expect_fault(outcome, "book.pdf, page ", "stopped");
  ck_assert(contains(outcome.out, std::format("page {}: solved", count_pages("answers.pdf"))));
}
END_TEST

START_TEST(a_terminal_is_shown_the_progress) {
  enter_empty_folder();
  write_pdf("book.pdf", Words(1000, drawing_of(1)));
  const Program terminal({"script", "-qc", R"(exec "$MAZESOLVE_COMMAND" book.pdf)", "/dev/null"});
  wait_until("it is shown", [&] { return contains(terminal.out(), "%  book.pdf, page "); });
}
END_TEST

const char* const kShapes[] = {"square", "circular", "weave", "round-weave"};

cv::Mat1b walls(const std::string& pdf, int page) {
  cv::Mat1b black;
  cv::inRange(read_page(pdf, page), cv::Scalar::all(0), cv::Scalar::all(40), black);
  return black;
}

START_TEST(a_solved_route_passes_under_bridges) {
  enter_empty_folder();
  tool(command({"--print", "maze.pdf", "--shape", "round-weave", "--seed", "3"}));
  tool(command({"maze.pdf", "-o", "answers.pdf"}));
  ck_assert_int_gt(count_red(read_page("answers.pdf", 1)), 2000);
  // The ends may touch a few pixels, but a route over a bridge would cover dozens.
  ck_assert_int_lt(cv::countNonZero(walls("maze.pdf", 1) != walls("answers.pdf", 1)), 15);
}
END_TEST

START_TEST(printed_answers_follow_their_mazes) {
  enter_empty_folder();
  const Words print = {"--shape", kShapes[_i], "--cells", "10", "--print"};
  tool(command(print + Words{"book.pdf", "--seed", "4", "--pages", "2", "--answers"}));
  tool(command(print + Words{"again.pdf", "--seed", "5"}));
  ck_assert_int_eq(count_pages("book.pdf"), 4);
  ck_assert(contains(tool({"pdftotext", "-f", "4", "book.pdf", "-"}), "Answer 2"));
  const cv::Mat1b second = walls("book.pdf", 2);
  ck_assert_int_gt(cv::countNonZero(second != walls("book.pdf", 1)), 1000);
  ck_assert_int_eq(cv::countNonZero(second != walls("again.pdf", 1)), 0);
  // The route is drawn over no wall, not even a bridge's.
  ck_assert_int_eq(cv::countNonZero(second != walls("book.pdf", 4)), 0);
  ck_assert_int_eq(count_red(read_page("book.pdf", 2)), 0);
  ck_assert_int_gt(count_red(read_page("book.pdf", 4)), 2000);
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("command on worksheets",
                   {{each_page_gives_a_line_with_its_file_and_number},
                    {all_gives_every_maze_of_a_page},
                    {answers_are_the_pages_with_their_routes},
                    {a_page_is_read_as_a_viewer_shows_it},
                    {a_pdf_that_cannot_be_read_is_refused_by_name},
                    {one_bad_page_or_file_spoils_no_other},
                    {a_flipped_bit_gives_no_other_maze, 10},
                    {a_page_that_never_ends_is_given_up},
                    {a_folder_gets_a_file_for_each_input},
                    {nothing_is_overwritten_by_surprise},
                    {a_full_disk_ends_the_answers_in_one_line},
                    {an_interrupted_run_keeps_the_pages_that_are_done},
                    {a_terminal_is_shown_the_progress},
                    {a_solved_route_passes_under_bridges},
                    {printed_answers_follow_their_mazes, std::size(kShapes)}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
