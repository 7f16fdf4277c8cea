#include "find/reader.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/ends.hpp"
#include "find/morphology.hpp"
#include "find/outline.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// The faintest ink that is taken for wall, as a share of the walls near it; most cautious first.
constexpr std::array kLevels = {0.22F, 0.36F, 0.5F, 0.66F};
/// The widest gap that is taken for a flaw in a wall, in corridors; most cautious first.
constexpr std::array kFlaws = {0.36F, 0.16F};

/// The frame's edge may run along a maze's outer wall and across its doors, but not through it.
bool is_cropped(const Floor& floor, const Rim& rim, std::size_t openings) {
  int gaps = 0;
  float width = 0;
  for (const Gap& gap : rim.gaps) {
    if (!gap.at_frame_edge || gap.width < 0.5F * floor.corridor_width()) continue;
    ++gaps;
    width += gap.width;
  }
  return gaps > 0 && (openings > 2 || 3 * width > rim.edge_length || width > 2.2F * floor.pitch * static_cast<float>(gaps));
}

/// Where an end is on the floor: as given if it falls on this drawing, or else as shown.
std::optional<cv::Point> given_end(const Floor& floor, const std::optional<cv::Point2f>& given) {
  return given && cv::Rect2f(0, 0, floor.open.cols - 1, floor.open.rows - 1).contains(*given) ? floor.snap(*given, (floor.inside(cv::Point(*given)) != 0 ? 1.5F : 0.8F) * floor.pitch + floor.margin) : std::nullopt;
}

Attempt attempt(const SheetPicture& picture, const SheetInk& ink, const Walls& walls, float flaw,
                const GivenEnds& given) {
  Attempt result;
  Reading& reading = result.reading;
  Floor& floor = reading.floor = walls.floor;
  floor.margin = flaw * floor.corridor_width() / 2 + 0.45F;
  floor.measure();
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  const Rim rim = trace_rim(floor, picture.seen);
  const std::vector<Gap> openings = find_openings(floor, pieces, rim);
  result.hull = walls.hull;
  result.likeness = measure_likeness(ink, walls, floor, pieces, rim, static_cast<int>(openings.size()));
  std::optional<cv::Point> start = given_end(floor, given.start);
  std::optional<cv::Point> goal = given_end(floor, given.goal);
  reading.confidence = result.likeness.confidence(start && goal);
  if (reading.confidence > 0.1F) {
    const ShownEnds shown = choose_ends(picture, floor, openings, ink.colour.marks);
    reading.start = shown.start;
    reading.goal = shown.goal;
    if (!given.start && shown.start) start = shown.start->at;
    if (!given.goal && shown.goal) goal = shown.goal->at;
  }
  if (reading.confidence < 0.65F && !(given.start && given.goal)) reading.doubt = Reason::kFaint;
if (is_cropped(floor, rim, openings.size())) reading.doubt = Reason::kCropped;
  result.has_ends = start && goal;
  result.has_route = start && goal && pieces.at(*start) == pieces.at(*goal);
  reading.bounds = cv::Rect2f(cv::boundingRect(walls.hull)) - cv::Point2f(0.5F, 0.5F);
  reading.wall_level = walls.level;
  if (getenv("DBG")) { const Likeness& l = result.likeness; //DBG
  fprintf(stderr, " f %.2f p %.1f w %.1f enc %.2f con %.2f coh %.2f div %.2f evn %.2f reg %.2f crisp %.1f lit %.2f len %.0f => %.2f open %zu marks %zu ends %d k%d%d route %d doubt %d\n", flaw, floor.pitch, floor.wall_width, l.enclosed, l.connected, l.coherent, l.divided, l.even, l.regular, l.crisp, l.litter, l.length, reading.confidence, openings.size(), ink.colour.marks.size(), result.has_ends, reading.start ? (int)reading.start->kind : 9, reading.goal ? (int)reading.goal->kind : 9, result.has_route, (int)reading.doubt); } //DBG
  return result;
}

}  // namespace

float Attempt::merit() const {
  const bool usable = has_route && reading.doubt == Reason::kNone;
  return reading.confidence * (usable ? 1 : has_ends ? 0.65F : 0.6F);
}

bool Attempt::convincing() const {
  return merit() > 0.85F;
}

std::optional<Attempt> read_sheet(const SheetPicture& picture, const Sketch& sketch,
                                  const GivenEnds& given, double& work) {
  constexpr float kBolder = 1.15F;  // a bolder reading must have this many times the merit
  const SheetInk ink(picture, sketch);
  work += static_cast<double>(picture.luma.total());
  std::optional<Attempt> best;
  for (const float level : kLevels) {
    const std::optional<Walls> walls = read_walls(ink, sketch, level);
    work += static_cast<double>(picture.luma.total());
    if (!walls) continue;
    const bool seemed_clean = best && best->reading.confidence > 0.85F;
if (seemed_clean && level >= 0.5F && !best->has_ends) break;
    const auto settles = [&](const Walls& variant, float flaw) {
      if (getenv("DBG")) fprintf(stderr, "      lv %.2f", level); //DBG
      Attempt next = attempt(picture, ink, variant, flaw, given);
      next.level = level;
      work += static_cast<double>(picture.luma.total());
      const bool settled = next.has_route || next.reading.confidence < 0.1F;
      if (seemed_clean && level >= 0.5F && next.has_route && !best->has_route) best->reading.doubt = Reason::kFaint;
      else if (!best || next.merit() > kBolder * best->merit()) best = std::move(next);
      return settled;
    };
    if (!settles(*walls, kFlaws[0]) && !settles(*walls, kFlaws[1]) && !walls->plugs.empty()) {
      settles(unplugged(*walls), kFlaws[0]);
    }
    if (best->convincing()) break;
  }
  if (!best) return std::nullopt;
  Reading& reading = best->reading;
  reading.picture = picture;
  reading.polarity = sketch.polarity;
  reading.ink_window = ink.window;
  reading.ink = ink.ink;
  reading.wall_ink = ink.wall_ink;
  return best;
}

}  // namespace mazesolve
