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
      return {"hidden", "Uncover the maze"};
    case Reason::kCropped:
      return {"cropped", "Bring the whole maze into view"};
    case Reason::kTooSmall:
      return {"too-small", "Move the maze closer"};
    case Reason::kBlurred:
      return {"blurred", "Hold the maze still and in focus"};
    case Reason::kFaint:
      return {"faint", "A line is too faint: add light or draw over it"};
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
