#include "command/maze_page.hpp"

#include <glib.h>

#include <algorithm>
#include <format>
#include <map>
#include <string>
#include <vector>

#include "command/document.hpp"
#include "command/fault.hpp"
#include "command/page_ink.hpp"
#include "command/pdf_writer.hpp"
#include "command/report.hpp"
#include "mazesolve/settings.hpp"
#include "simulate/sheet.hpp"
#include "simulate/weave.hpp"

namespace mazesolve::command {
namespace {

// Lengths on the page are in points.
constexpr double kMazeSide = 160 * kPointsPerMillimetre;    // leaves a margin for thumbs
constexpr double kCaptionTop = 259 * kPointsPerMillimetre;  // still on a Letter page
constexpr double kCaptionSize = 8.5;
// Pitches.
constexpr double kWallWidth = 0.16;  // bold enough for a webcam at arm's length
constexpr double kTubeLineWidth = 0.1;
constexpr double kRouteWidth = 0.2;

constexpr std::uint32_t kBlack = 0xff000000;
constexpr std::uint32_t kGrey = 0xff808080;
constexpr int kMaxCells = 100;         // corridors of 1.6 mm, which only a close photo resolves
constexpr int kRandomSeeds = 100'000;  // short enough to type from the caption

void require_within(const char* option, int value, int least, int most) {
  if (value >= least && value <= most) return;
  throw Fault(std::format("{} {}", option, value), std::format("choose {} to {}", least, most));
}

sim::MazeSpec spec_for(const PrintOptions& options) {
  const std::map<std::string, sim::Shape> shapes = {
      {"square", sim::Shape::kSquare},       {"circular", sim::Shape::kCircular},
      {"hexagonal", sim::Shape::kHexagonal}, {"triangular", sim::Shape::kTriangular},
      {"weave", sim::Shape::kWeave},         {"round-weave", sim::Shape::kRoundWeave}};
  if (!shapes.contains(options.shape)) {
    throw Fault("--shape " + options.shape,
                "choose square, circular, hexagonal, triangular, weave or round-weave");
  }
  require_within("--cells", options.cells, sim::kMinCells, kMaxCells);
  const int seed = options.seed >= 0 ? options.seed : g_random_int_range(0, kRandomSeeds);
  return {.shape = shapes.at(options.shape),
          .cells = options.cells,
          .seed = static_cast<unsigned>(seed)};
}

Lines wall_lines(const sim::Maze& maze, sim::Shape shape) {
  if (sim::is_weave(shape)) {
    std::vector<float> shares;
    shares.reserve(maze.walls.size());
    for (const sim::Wall& wall : maze.walls) shares.push_back(wall.standing ? 1 : 0);
    return sim::tube_lines(maze, shares, shape == sim::Shape::kRoundWeave);
  }
  Lines lines;
  for (const sim::Wall& wall : maze.walls) {
    if (wall.standing) lines.push_back(wall.line);
  }
  return lines;
}

void draw_maze(cairo_t* page, const sim::MazeSpec& spec, bool with_answer) {
  const sim::Sheet sheet(spec);
  const cv::Rect2f bounds = sheet.bounds();
  const double scale = kMazeSide / std::max(bounds.width, bounds.height);
  cairo_save(page);
  cairo_translate(page, kA4.width / 2, kA4.height / 2);
  cairo_scale(page, scale, scale);
  cairo_translate(page, -bounds.x - bounds.width / 2, -bounds.y - bounds.height / 2);
  draw_lines(page, wall_lines(sheet.maze(), spec.shape),
             (sim::is_weave(spec.shape) ? kTubeLineWidth : kWallWidth) * sheet.pitch(), kBlack);
  if (with_answer) {
    const sim::Line route = sim::rounded(sim::rounded(sim::rounded(sheet.route())));
    draw_route(page, sim::above_ground(sheet.maze(), route, sheet.pitch()),
               kRouteWidth * sheet.pitch(), Style().path_color);
  }
  cairo_restore(page);
}

/// What prints this maze again.
std::string command_for(const sim::MazeSpec& spec, const std::string& shape) {
  return std::format("mazesolve --print maze.pdf --shape {} --cells {} --seed {}", shape,
                     spec.cells, spec.seed);
}

}  // namespace

void print_mazes(const PrintOptions& options, const Interruption& interrupted) {
  if (ending_of(options.file) != ".pdf") throw Fault(options.file, "the name must end in .pdf");
  const sim::MazeSpec first = spec_for(options);
  const int runs = options.answers ? 2 : 1;
  require_within("--pages", options.pages, 1, kMostPages / runs);

  PdfWriter pdf(options.file, "mazesolve --print");
  Progress progress;
  const int pages = runs * options.pages;
  for (int index = 0; index < pages; ++index) {
    if (interrupted) throw Fault(options.file, "stopped early, so it is not written");
    const int maze = index % options.pages;
    const bool is_answer = index >= options.pages;
    sim::MazeSpec spec = first;
    spec.seed = (first.seed + maze) % (G_MAXINT + 1U);
    std::string caption = command_for(spec, options.shape);
    if (pages > 1) {
      caption = std::format("{} {}\n{}", is_answer ? "Answer" : "Maze", maze + 1, caption);
    }
    pdf.add_page(kA4, [&](cairo_t* page) {
      draw_maze(page, spec, is_answer);
      draw_text(page, caption, {(kA4.width - kMazeSide) / 2, kCaptionTop, kMazeSide, kCaptionSize},
                kGrey);
    });
    progress.show(1.0 * index / pages, std::format("page {} of {}", index + 1, pages));
  }
  pdf.finish().commit();
}

}  // namespace mazesolve::command
