#include "read/reader.hpp"

#include <array>

#include "read/surroundings.hpp"

namespace mazesolve {
namespace {

/// Tried first, on paper with less noise than that.
constexpr InkLevel kTrace{.faintest = 0.12F, .edge = 0.5F};
/// Each loses fainter lines than the last, and opens narrower corridors.
constexpr std::array<InkLevel, 5> kLevels = {
    {kTrace, {0.24F, 0.56F}, {0.35F, 0.68F}, {0.5F, 0.66F}, {0.66F, 0.66F}}};
/// Beyond this real walls are lost: it only serves to see past ruled or dirty paper.
constexpr float kBoldest = 0.4F;

// The widest gap that is taken for a flaw in a wall, in corridors.
constexpr float kBreak = 0.52F;  // in a drawing by hand, if that leaves a way through
constexpr float kFlaw = 0.36F;   // as a rule
constexpr std::array kPinholes = {0.22F, 0.1F};  // if there is no other way

/// Lines and dirt on the paper cut up the floor, but leave it wide and well enclosed.
bool may_be_ruled(const Likeness& likeness) {
  // Each is about as bad as a maze ever has.
  constexpr float kEnclosed = 0.88F;
  constexpr float kThickness = 0.6F;
  constexpr float kLength = 25;
  constexpr float kCrisp = 1;
  return likeness.enclosed > kEnclosed && likeness.thickness < kThickness &&
         likeness.length > kLength && likeness.texture.crisp > kCrisp;
}

/// In several strokes, with corridors of uneven width.
bool is_freehand(const Walls& walls, const Likeness& likeness) {
  constexpr int kPrintedPieces = 4;  // two halves, and a letter at each end
  constexpr float kPrintedRegularity = 0.85F;
  return walls.scraps > kPrintedPieces && likeness.texture.regular < kPrintedRegularity;
}

/// Blur leaves gaps as narrow as `flaw` corridors where walls join.
bool too_fine_to_tell(const Attempt& attempt, float flaw) {
  constexpr float kSampling = 0.5F;  // map pixels of an edge's width that are not blur
  return flaw * attempt.reading.floor.corridor_width() <
         attempt.likeness.texture.edge_width - kSampling;
}

/// A bolder reading must be clearly better than a more cautious one.
bool outdoes(const Attempt& bolder, const Attempt& cautious) {
  // Factors of the confidence.
  constexpr float kClearly = 1.15F;
  constexpr float kForEnds = 1.2F;
  constexpr float kForARoute = 1.6F;
  const auto worth = [](const Attempt& attempt) {
    return attempt.reading.confidence * (attempt.conclusive() ? kForARoute
                                         : attempt.has_ends   ? kForEnds
                                                              : 1);
  };
  return worth(bolder) > kClearly * worth(cautious);
}

bool joins_two_openings(const Attempt& attempt) {
  return attempt.solved() && attempt.likeness.openings == 2;
}

/// A chamber is the goal only if there really is no second opening.
bool finds_the_exit(const Attempt& bolder, const Attempt& cautious) {
  return cautious.leads_to_chamber() && joins_two_openings(bolder);
}

Work pass_over(const Specimen& specimen) {
  constexpr Work kOverhead = 15e3;  // of any pass, however small the map
  return static_cast<Work>(specimen.picture.luma.total()) + kOverhead;
}

Task<Attempt> try_flaw(const Specimen& specimen, const SheetInk& ink, const Walls& walls,
                       float flaw, Budget& budget) {
  co_await budget.spend(pass_over(specimen));
  co_return attempt_reading(specimen, ink, walls, flaw);
}

/// Closes as many gaps in `walls` as leave a way through, and clears their openings if need be.
Task<Attempt> read_floor(const Specimen& specimen, const SheetInk& ink, const Walls& walls,
                         Budget& budget) {
  constexpr float kAsGood = 0.95F;     // of the merit
  constexpr float kWholeFloor = 0.8F;  // of it in its two largest pieces
  Attempt best = co_await try_flaw(specimen, ink, walls, kFlaw, budget);
  if (best.reading.confidence < kHopeless || budget.left < 0) co_return best;

  // A pinhole may join two ends or a broken floor, but is not itself an end.
  const bool broken = !best.has_route && (best.has_ends || best.likeness.connected < kWholeFloor);
  if (broken) {
    for (const float pinhole : kPinholes) {
      Attempt narrower = co_await try_flaw(specimen, ink, walls, pinhole, budget);
      narrower.squeezed = narrower.solved();
      if (narrower.solved() && too_fine_to_tell(narrower, pinhole))
        narrower.reading.doubt = Reason::kTooSmall;
      if (outdoes(narrower, best)) best = std::move(narrower);
      if (best.has_route) break;
    }
  } else if (best.solved() && is_freehand(walls, best.likeness)) {
    Attempt safer = co_await try_flaw(specimen, ink, walls, kBreak, budget);
    if (safer.solved() && safer.merit() > kAsGood * best.merit()) best = std::move(safer);
  }

  if (!walls.plugs.empty() && (!best.has_route || best.leads_to_chamber())) {
    co_await budget.pace.before(pass_over(specimen));
    const Walls cleared_walls = unplugged(ink, walls);
    Attempt cleared = co_await try_flaw(specimen, ink, cleared_walls, kFlaw, budget);
    if (outdoes(cleared, best) || (cleared.has_route && cleared.likeness.openings == 2))
      best = std::move(cleared);
  }
  co_return best;
}

/// Reads the ink `within` that mask, or all of it, at ever bolder levels.
Task<std::optional<Attempt>> climb_levels(const Specimen& specimen, const SheetInk& ink,
                                          cv::Mat1b within, Budget& budget) {
  std::optional<Attempt> best;
  for (const InkLevel level : kLevels) {
    const bool trace = level.faintest == kTrace.faintest;
    const bool above_noise = level.faintest * ink.wall_ink > ink.noise;
    if (trace && !above_noise) continue;
    const bool needlessly_bold =
        level.faintest > kBoldest && best && best->reading.confidence > kClean;
    if (needlessly_bold && (!best->has_ends || best->has_route)) break;

    co_await budget.spend(pass_over(specimen));
    const std::optional<Walls> walls = read_walls(ink, specimen.sketch, level, within);
    if (!walls) continue;
    Attempt next = co_await read_floor(specimen, ink, *walls, budget);
    constexpr float kMostlyAbove = 2;  // times the level: noise under this is not what spoils it
    const bool beyond_help = !trace && kMostlyAbove * level.faintest * ink.wall_ink > ink.noise &&
                             next.reading.confidence < kHopeless && !may_be_ruled(next.likeness);
    if (needlessly_bold) {
      // The paper is clean, so the line that was in the way may well be a wall.
      if (next.has_route) best->reading.doubt = Reason::kFaint;
    } else if (!best || outdoes(next, *best) || finds_the_exit(next, *best)) {
      best = std::move(next);
    }
    if (trace && best->leads_to_chamber()) continue;
    const bool settled = best->solved() && level.faintest > kLevels[1].faintest;
    if (best->convincing() || settled || beyond_help || budget.left < 0) break;
  }
  co_return best;
}

}  // namespace

Task<std::optional<Attempt>> read_sheet(const Specimen& specimen, Budget& budget) {
  co_await budget.spend(pass_over(specimen));
  const SheetInk ink(specimen.picture, specimen.sketch);
  std::optional<Attempt> best = co_await climb_levels(specimen, ink, cv::Mat1b(), budget);
  const bool ends_given = specimen.given.start && specimen.given.goal;
  if (!best || ends_given || best->reading.confidence < kMazeLike ||
      best->reading.doubt == Reason::kHidden ||
      !has_pale_strokes(best->reading.floor, ink, kLevels.back())) {
    co_return best;
  }

  co_await budget.spend(pass_over(specimen));
  const std::optional<Walls> firm = read_walls(ink, specimen.sketch, kLevels.back(), {});
  const cv::Mat1b within = firm ? without_pale_surroundings(*best, *firm) : cv::Mat1b();
  if (within.empty()) co_return best;
  std::optional<Attempt> trimmed = co_await climb_levels(specimen, ink, within, budget);
  // Without a picture it looks more like a maze; without a part of itself it does not.
  constexpr float kMoreLikeOne = 1.02F;  // times the confidence
  if (!trimmed || trimmed->reading.confidence < kMoreLikeOne * best->reading.confidence)
    co_return best;
  if (joins_two_openings(*trimmed)) co_return trimmed;
  if (best->solved()) best->reading.doubt = Reason::kFaint;  // its ends may be the picture's
  co_return best;
}

}  // namespace mazesolve
