#include "find/reader.hpp"

#include <algorithm>
#include <array>
#include <cstdio> //DBG
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/ends.hpp"
#include "find/outline.hpp"
#include "find/statistics.hpp"
#include "find/walls.hpp"

namespace mazesolve {
namespace {

/// The most cautious first. The first is only for paper with less noise than that.
constexpr std::array<InkLevel, 5> kLevels = {{{0.12F, 0.5F}, {0.24F, 0.56F}, {0.35F, 0.68F}, {0.5F, 0.66F}, {0.66F, 0.66F}}};
/// From this level on, real walls are lost: it only serves to see past ruled or dirty paper.
constexpr float kBoldLevel = 0.5F;
/// The widest gap that is taken for a flaw in a wall, in corridors: as a rule, and at a pinch.
constexpr float kBreak = 0.52F;
constexpr float kFlaw = 0.36F;
constexpr float kPinhole = 0.1F;

// Confidences.
constexpr float kHopeless = 0.1F;
constexpr float kTrusted = 0.7F;
constexpr float kClean = 0.85F;

/// The frame's edge may run along a maze's outer wall and across its doors, but not through it.
bool is_cropped(const Floor& floor, const Rim& rim, std::size_t openings) {
  constexpr float kWidestDoor = 2.2F;  // pitches
  float gaps = 0;
  float width = 0;
  for (const Gap& gap : rim.gaps) {
    if (!gap.at_frame_edge || gap.width < floor.corridor_width() / 2) continue;
    gaps += 1;
    width += gap.width;
  }
  return gaps > 0 &&
         (openings > 2 || (gaps < 2 && 3 * width > rim.edge_length) || width > kWidestDoor * floor.pitch * gaps);
}

/// Ends that are joined by a mere sliver of the floor are gaps in something beside the maze.
bool on_main_floor(const Blobs& pieces, int piece) {
  constexpr int kSliver = 4;  // times smaller than another piece
  return std::all_of(pieces.begin(), pieces.end(),
                     [&](const Blob& other) { return other.area < kSliver * pieces[piece].area; });
}

/// Lines and dirt on the paper cut up the floor, but leave it wide and well enclosed.
bool may_be_ruled(const Likeness& likeness) {
  return likeness.enclosed > 0.88F && likeness.thickness < 0.6F && likeness.length > 25 && likeness.crisp > 1;
}

/// Tries readings of one sheet, each bolder than the last, and keeps the best.
class Ladder {
 public:
  Ladder(const SheetPicture& picture, const Sketch& sketch, const GivenEnds& given, Work& budget)
      : picture_(picture), sketch_(sketch), given_(given), budget_(budget), ink_(picture, sketch) {}

  std::optional<Attempt> climb() {
    spend();
    for (const InkLevel level : kLevels) {
      if (level.faintest < kLevels[1].faintest && level.faintest * ink_.wall_ink < ink_.noise) continue;
const std::optional<Walls> walls = read_walls(ink_, sketch_, level);
      spend();
      if (!walls) continue;
      const bool beyond_need = level.faintest >= kBoldLevel && best_ && best_->reading.confidence > kClean;
      if (beyond_need && (!best_->has_ends || best_->has_route)) break;
      if (getenv("DBG")) fprintf(stderr, "     level %.2f\n", level.faintest); //DBG
      Attempt next = loosen(*walls);
const bool beyond_help = level.faintest >= kLevels[1].faintest && level.faintest * ink_.wall_ink > ink_.noise / 2 && next.reading.confidence < kHopeless && !may_be_ruled(next.likeness);
      if (beyond_need) {
        // The paper is clean, so the line that was in the way may well be a wall.
        if (next.has_route) best_->reading.doubt = Reason::kFaint;
      } else {
        keep_better(best_, std::move(next));
      }
      if (budget_ < 0 || beyond_help || best_->convincing() || (best_->solved() && level.faintest > kLevels[1].faintest)) break;
    }
    return std::move(best_);
  }

 private:
  void spend() { budget_ -= static_cast<Work>(picture_.luma.total()); }

  static void keep_better(std::optional<Attempt>& best, Attempt bolder) {
    constexpr float kBolder = 1.15F;  // times the worth that a bolder reading must have
    const auto worth = [](const Attempt& attempt) {
      return attempt.reading.confidence * (attempt.solved() ? 1.6F : attempt.has_ends ? 1.2F : 1);
    };
    if (!best || worth(bolder) > kBolder * worth(*best)) best = std::move(bolder);
  }

  /// Where these walls leave no way through: opens narrow gaps, then clears the openings.
  Attempt loosen(const Walls& walls) {
    std::optional<Attempt> best = attempt(walls, kFlaw);
    const auto stuck = [&] {
      return !best->has_route && best->reading.confidence > kHopeless && budget_ > 0;
    };
    if (best->solved() && walls.scraps > 4 && best->likeness.regular < 0.85F) {
Attempt safer = attempt(walls, kBreak);
if (safer.has_route && safer.merit() > 0.95F * best->merit()) return safer;
}
// A middle is the goal only if there really is no second opening.
if (best->reading.goal && best->reading.goal->kind == End::Kind::kChamber && !walls.plugs.empty()) {
Attempt cleared = attempt(unplugged(walls), kFlaw);
if (cleared.solved() && cleared.likeness.openings == 2) return cleared;
}
if (stuck()) keep_better(best, attempt(walls, kPinhole));
    if (stuck() && !walls.plugs.empty()) keep_better(best, attempt(unplugged(walls), kFlaw));
    return std::move(*best);
  }

  Attempt attempt(const Walls& walls, float flaw) {
    spend();
    Attempt result;
    Reading& reading = result.reading = {.pose = {},
                                         .bounds = cv::Rect2f(cv::boundingRect(walls.hull)) - cv::Point2f(0.5F, 0.5F),
                                         .picture = picture_,
                                         .polarity = sketch_.polarity, .fence = sketch_.fence,
                                         .ink_window = ink_.window,
                                         .ink = ink_.ink,
                                         .wall_level = walls.level,
                                         .wall_ink = ink_.wall_ink,
                                         .floor = walls.floor,
                                         .start = {},
                                         .goal = {}};
    Floor& floor = reading.floor;
    // Clearance runs to a wall pixel's centre, nearly half a pixel beyond its edge.
    floor.margin = flaw * floor.corridor_width() / 2 + 0.45F;
    floor.measure();
    const Blobs pieces(floor.open, Blobs::Joining::kSides);
    const Rim rim = trace_rim(floor, picture_.seen);
    const std::vector<Gap> openings = find_openings(floor, pieces, rim);
    result.hull = walls.hull;
    result.likeness = measure_likeness(ink_, walls, floor, pieces, rim, static_cast<int>(openings.size()));

    std::optional<cv::Point> start = given_.start ? floor.place(*given_.start) : std::nullopt;
    std::optional<cv::Point> goal = given_.goal ? floor.place(*given_.goal) : std::nullopt;
    const bool vouched = start && goal;
    reading.confidence = result.likeness.confidence(vouched, sketch_.frame_share);
    if (reading.confidence > kHopeless) {
      const ShownEnds shown = choose_ends(picture_, floor, openings, ink_.colour.marks);
      if (shown.start && shown.goal && (pieces.at(shown.start->at) != pieces.at(shown.goal->at) || on_main_floor(pieces, pieces.at(shown.start->at)))) {
        reading.start = shown.start;
        reading.goal = shown.goal;
        if (!given_.start) start = shown.start->at;
        if (!given_.goal) goal = shown.goal->at;
      }
    }
    result.misses_given_ends = given_.start && given_.goal && !vouched;
result.has_ends = start && goal;
    result.has_route = start && goal && pieces.at(*start) == pieces.at(*goal);
    if (reading.confidence < kTrusted && !vouched) reading.doubt = Reason::kFaint;
    if (is_cropped(floor, rim, openings.size()) && !(vouched && result.likeness.enclosed > 0.9F && rim.edge_length > 0.9F * rim.length)) reading.doubt = Reason::kCropped;
    if (getenv("DBG")) { const Likeness& l = result.likeness; //DBG
    fprintf(stderr, "      f %.2f p %.1f w %.1f enc %.2f con %.2f coh %.2f div %.2f evn %.2f reg %.2f crisp %.1f lit %.2f len %.0f cells %.0f br %.1f => %.2f open %zu ends %d k%d%d route %d doubt %d\n", flaw, floor.pitch, floor.wall_width, l.enclosed, l.connected, l.coherent, l.divided, l.even, l.regular, l.crisp, l.litter, l.length, l.cells, l.breadth, reading.confidence, openings.size(), result.has_ends, reading.start ? (int)reading.start->kind : 9, reading.goal ? (int)reading.goal->kind : 9, result.has_route, (int)reading.doubt); } //DBG
    return result;
  }

  const SheetPicture& picture_;
  const Sketch& sketch_;
  const GivenEnds& given_;
  Work& budget_;
  SheetInk ink_;
  std::optional<Attempt> best_;
};

}  // namespace

float Attempt::merit() const {
  constexpr float kUnsolved = 0.8F;
  return reading.confidence * (misses_given_ends ? kUnsolved * kUnsolved : solved() ? 1 : kUnsolved);
}

bool Attempt::convincing() const {
  // A way through thousands of cells is no accident.
  return solved() && merit() > std::lerp(kClean, kTrusted, ramp(likeness.cells, 300, 3000));
}

std::optional<Attempt> read_sheet(const SheetPicture& picture, const Sketch& sketch,
                                  const GivenEnds& given, Work& budget) {
  return Ladder(picture, sketch, given, budget).climb();
}

}  // namespace mazesolve
