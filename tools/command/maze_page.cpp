#include "command/maze_page.hpp"

#include <cairo-pdf.h>
#include <glib.h>

#include <algorithm>
#include <map>
#include <string>

#include "command/fault.hpp"
#include "command/output_file.hpp"
#include "simulate/maze.hpp"

namespace mazesolve::command {
namespace {

// Lengths on the page are in millimetres.
constexpr double kPointsPerMillimetre = 72 / 25.4;
constexpr double kPageWidth = 210;
constexpr double kPageHeight = 297;
constexpr double kMazeSide = 160;     // leaves a margin for thumbs
constexpr double kCaptionLine = 262;  // clear of the maze, and still on a Letter page
constexpr double kCaptionSize = 3.2;
constexpr double kWallWidth = 0.16;    // pitches: bold enough for a webcam at arm's length
constexpr int kMaxCells = 100;         // corridors of 1.6 mm, which only a close photo resolves
constexpr int kRandomSeeds = 100'000;  // short enough to type from the caption

sim::MazeSpec spec_for(const PrintOptions& options) {
  const std::map<std::string, sim::Shape> shapes = {{"square", sim::Shape::kSquare},
                                                    {"circular", sim::Shape::kCircular},
                                                    {"hexagonal", sim::Shape::kHexagonal},
                                                    {"triangular", sim::Shape::kTriangular}};
  if (!shapes.contains(options.shape)) {
    throw Fault("--shape " + options.shape, "choose square, circular, hexagonal or triangular");
  }
  if (options.cells < sim::kMinCells || options.cells > kMaxCells) {
    throw Fault("--cells " + std::to_string(options.cells),
                "choose " + std::to_string(sim::kMinCells) + " to " + std::to_string(kMaxCells));
  }
  const int seed = options.seed >= 0 ? options.seed : g_random_int_range(0, kRandomSeeds);
  return {.shape = shapes.at(options.shape),
          .cells = options.cells,
          .seed = static_cast<unsigned>(seed)};
}

void draw_walls(cairo_t* page, const sim::Maze& maze) {
  const double pitch = kMazeSide / std::max(maze.size.width, maze.size.height);
  cairo_save(page);
  cairo_translate(page, kPageWidth / 2, kPageHeight / 2);
  cairo_scale(page, pitch, pitch);
  cairo_translate(page, -maze.size.width / 2, -maze.size.height / 2);
  for (const sim::Wall& wall : maze.walls) {
    if (!wall.standing) continue;
    cairo_new_sub_path(page);
    for (const cv::Point2f& point : wall.line) cairo_line_to(page, point.x, point.y);
  }
  cairo_set_line_width(page, kWallWidth);
  cairo_set_line_cap(page, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(page, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(page);
  cairo_restore(page);
}

void draw_caption(cairo_t* page, const std::string& text) {
  cairo_set_source_rgb(page, 0.5, 0.5, 0.5);
  cairo_set_font_size(page, kCaptionSize);
  cairo_move_to(page, (kPageWidth - kMazeSide) / 2, kCaptionLine);
  cairo_show_text(page, text.c_str());
}

cairo_status_t append(void* pdf, const unsigned char* bytes, unsigned size) {
  static_cast<std::string*>(pdf)->append(bytes, bytes + size);
  return CAIRO_STATUS_SUCCESS;
}

}  // namespace

void print_maze(const PrintOptions& options) {
  if (ending_of(options.file) != ".pdf") throw Fault(options.file, "the name must end in .pdf");
  const sim::MazeSpec spec = spec_for(options);
  const sim::Maze maze = sim::generate(spec);

  std::string pdf;
  cairo_surface_t* surface = cairo_pdf_surface_create_for_stream(
      append, &pdf, kPageWidth * kPointsPerMillimetre, kPageHeight * kPointsPerMillimetre);
  cairo_t* page = cairo_create(surface);
  cairo_scale(page, kPointsPerMillimetre, kPointsPerMillimetre);
  draw_walls(page, maze);
  draw_caption(page, "mazesolve --print maze.pdf --shape " + options.shape + " --cells " +
                         std::to_string(spec.cells) + " --seed " + std::to_string(spec.seed));
  cairo_destroy(page);
  cairo_surface_finish(surface);
  const cairo_status_t status = cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS) throw Fault(options.file, cairo_status_to_string(status));

  OutputFile file(options.file);
  file.write(pdf);
  file.commit();
}

}  // namespace mazesolve::command
