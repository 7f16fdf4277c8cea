// The words for states and reasons.
#include "mazesolve/result.hpp"

namespace mazesolve {
namespace {

struct Wording {
  std::string_view name, hint;
};

/// Marks a text for the catalogues in po/.
constexpr std::string_view translatable(std::string_view text) {
  return text;
}

Wording wording(Reason reason) {
  switch (reason) {
    case Reason::kNone:
      break;
    case Reason::kHidden:
      return {"hidden", translatable("Something hides this part: uncover it")};
    case Reason::kCropped:
      return {"cropped", translatable("The picture's edge cuts the maze: show all of it")};
    case Reason::kTooSmall:
      return {"too-small", translatable("Move the maze closer")};
    case Reason::kBlurred:
      return {"blurred", translatable("Hold the maze still and in focus")};
    case Reason::kFaint:
      return {"faint", translatable("This may or may not be a wall: draw over it, or rub it out")};
    case Reason::kNoEnds:
      return {"no-ends", translatable("Mark or choose a start and a goal")};
    case Reason::kBlocked:
      return {"blocked", translatable("There is no way through: open a wall")};
    case Reason::kTooNarrow:
      return {"too-narrow", translatable("Every way is too narrow: reduce the clearance")};
    case Reason::kNotPerfect:
      return {"not-perfect", translatable("This maze is not perfect: choose another algorithm")};
    case Reason::kBadSettings:
      return {"bad-settings", translatable("Change the settings: they conflict")};
    case Reason::kGlare:
      return {"glare", translatable("Glare hides this part: tilt the maze away from the light")};
    case Reason::kGap:
      return {"gap", translatable("This gap may be a flaw in a wall: close it, or widen it")};
    case Reason::kObstructed:
      return {"obstructed", translatable("Something is in the way: take it out")};
    case Reason::kBridges:
      return {"bridges",
              translatable("What passes under a bridge is not plain: show the maze larger")};
    case Reason::kInverted:
      return {"inverted", translatable("Both ends seem to lie on walls: choose them in corridors")};
    case Reason::kOutline:
      return {"outline",
              translatable("The maze's outline is not plain: show it alone, on a bare ground")};
    case Reason::kUnsure:
      return {"unsure",
              translatable("No way is seen, but this maze is hard to read: check its ends")};
    case Reason::kNoMarker:
      return {"no-marker",
              translatable("The marker is not in view: check its number and its dictionary")};
    case Reason::kLostStart:
      return {"lost-start",
              translatable("What was at the start is not in view: show it, or choose it again")};
    case Reason::kOneLevel:
      return {"one-level",
              translatable("This algorithm cannot pass under bridges: choose another")};
  }
  return {"", ""};
}

}  // namespace

std::string_view name(State state) {
  switch (state) {
    case State::kSearching:
      break;
    case State::kUnclear:
      return "unclear";
    case State::kNoEnds:
      return "no-ends";
    case State::kUnsolvable:
      return "unsolvable";
    case State::kSolved:
      return "solved";
  }
  return "searching";
}

std::string_view name(Reason reason) {
  return wording(reason).name;
}

std::string_view name(TrailState state) {
  switch (state) {
    case TrailState::kNone:
      break;
    case TrailState::kOnRoute:
      return "on-route";
    case TrailState::kAstray:
      return "astray";
    case TrailState::kThroughWall:
      return "through-wall";
    case TrailState::kFinished:
      return "finished";
  }
  return "none";
}

std::string_view hint(Reason reason) {
  return wording(reason).hint;
}

}  // namespace mazesolve
