// The words for states and reasons.
#include "mazesolve/result.hpp"

namespace mazesolve {
namespace {

struct Wording {
  std::string_view name, hint;
};

Wording wording(Reason reason) {
  switch (reason) {
    case Reason::kNone:
      break;
    case Reason::kHidden:
      return {"hidden", "Something hides this part: uncover it"};
    case Reason::kCropped:
      return {"cropped", "The picture's edge cuts the maze: show all of it"};
    case Reason::kTooSmall:
      return {"too-small", "Move the maze closer"};
    case Reason::kBlurred:
      return {"blurred", "Hold the maze still and in focus"};
    case Reason::kFaint:
      return {"faint", "This may or may not be a wall: draw over it, or rub it out"};
    case Reason::kNoEnds:
      return {"no-ends", "Mark or choose a start and a goal"};
    case Reason::kBlocked:
      return {"blocked", "There is no way through: open a wall"};
    case Reason::kTooNarrow:
      return {"too-narrow", "Every way is too narrow: reduce the clearance"};
    case Reason::kNotPerfect:
      return {"not-perfect", "This maze is not perfect: choose another algorithm"};
    case Reason::kBadSettings:
      return {"bad-settings", "Change the settings: they conflict"};
    case Reason::kGlare:
      return {"glare", "Glare hides this part: tilt the maze away from the light"};
    case Reason::kGap:
      return {"gap", "This gap may be a flaw in a wall: close it, or widen it"};
    case Reason::kObstructed:
      return {"obstructed", "Something is in the way: take it out"};
    case Reason::kBridges:
      return {"bridges", "Mazes with bridges cannot be read"};
    case Reason::kInverted:
      return {"inverted", "Both ends seem to lie on walls: choose them in corridors"};
    case Reason::kOutline:
      return {"outline", "The maze's outline is not plain: show it alone, on a bare ground"};
    case Reason::kUnsure:
      return {"unsure", "No way is seen, but this maze is hard to read: check its ends"};
    case Reason::kNoMarker:
      return {"no-marker", "The marker is not in view: check its number and its dictionary"};
    case Reason::kLostStart:
      return {"lost-start", "What was at the start is not in view: show it, or choose it again"};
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

std::string_view hint(Reason reason) {
  return wording(reason).hint;
}

}  // namespace mazesolve
