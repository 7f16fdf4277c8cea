#include "kiosk/visit.hpp"

#include <algorithm>
#include <utility>

namespace mazesolve::kiosk {
namespace {

constexpr Seconds kVisitorGone{5};   // longer than a sheet is lowered for a moment
constexpr Seconds kBoardLeft{15};    // longer than a player stops to think
constexpr Seconds kBriefTrouble{1};  // as when a hand passes
constexpr Seconds kHintDuration{4};
constexpr Seconds kPathGrowth{3};
constexpr Seconds kRoundDuration{14};  // of the demonstration
constexpr Seconds kRoundPause{3};      // for a passer-by to try the maze by eye
constexpr double kProgressNoise = 0.02;
constexpr int kHardestLevel = 6;

}  // namespace

Visit::Visit(const Rules& rules, Effects effects) : rules_(rules), effects_(std::move(effects)) {
  enter(home());
}

void Visit::advance(Seconds elapsed, const Sight& camera, const Sight& board) {
  for (Seconds* timer : {&quiet_, &no_maze_, &on_stage_}) *timer += elapsed;
  watch_camera(camera);
  see(stage_ == Stage::kCamera ? camera : board, elapsed);
  play(elapsed);
  if (stage_ == Stage::kDemonstration) {
    demonstrate();
  } else {
    notice_absence();
  }
}

void Visit::touch(bool on_camera) {
  quiet_ = {};
  touched_ = true;
  if (stage_ != Stage::kDemonstration) return;
  const bool wants_camera = on_camera || camera_.maze != 0 || !rules_.has_board;
  enter(wants_camera ? home() : Stage::kBoard);
}

void Visit::press(Control control) {
  const bool has_way = sight_.state == "solved";
  const auto toggle = [this](Tool tool) { tool_ = tool_ == tool ? Tool::kNone : tool; };
  switch (control) {
    case Control::kHint:
      game_.revealed = false;
      if (has_way) game_.hint_left = kHintDuration;
      break;
    case Control::kShowMe:
      game_.revealed = has_way && !game_.revealed;
      game_.hint_left = {};
      break;
    case Control::kAgain:
      game_.revealed = false;
      (sight_.trail_state == "none" ? effects_.reset : effects_.clear_trail)(stage_);
      break;
    case Control::kNewMaze:
      if (stage_ == Stage::kBoard && game_.finished) level_ = std::min(level_ + 1, kHardestLevel);
      enter(Stage::kBoard);
      break;
    case Control::kCamera:
      if (stage_ != Stage::kCamera) enter(Stage::kCamera);
      break;
    case Control::kZoom:
      zoomed_ = !zoomed_;
      break;
    case Control::kSearches:
      if (stage_ == Stage::kCamera && sight_.maze == 0 && rules_.has_board) enter(Stage::kBoard);
      on_second_screen_ = true;
      game_.revealed = false;
      break;
    case Control::kDraw:
      toggle(Tool::kDraw);
      break;
    case Control::kErase:
      toggle(Tool::kErase);
      break;
    case Control::kBack:
      on_second_screen_ = false;
      tool_ = Tool::kNone;
      game_.search = nullptr;
      break;
    case Control::kSnapshot:
    case Control::kSpeed:
      break;
  }
}

void Visit::choose(const Search& search) {
  game_.search = &search;
  tool_ = Tool::kNone;
  effects_.replay();
}

/// A maze that is held up, or a pen that moves on, is a visitor. One that lies there is not.
void Visit::watch_camera(const Sight& camera) {
  const bool held_up = camera.maze != 0 && camera_.maze == 0;
  const bool moved_on = camera.trail_progress > noted_progress_ + kProgressNoise;
  if (moved_on || camera.trail_progress < noted_progress_) noted_progress_ = camera.trail_progress;
  camera_ = camera;
  if (camera.maze != 0) no_maze_ = {};
  if (!held_up && !moved_on) return;
  if (stage_ == Stage::kBoard && quiet_ < kBoardLeft) return;
  quiet_ = {};
  if (stage_ != Stage::kCamera) enter(Stage::kCamera);
}

void Visit::see(const Sight& sight, Seconds elapsed) {
  // Never spoil the next maze.
  if (!sight.live || (sight.maze != 0 && sight.maze != game_.maze)) {
    game_ = {};
    game_.maze = sight.maze;
    sight_ = sight;
  }
  if (stage_ == Stage::kBoard && sight.trail_progress != sight_.trail_progress) quiet_ = {};
  troubled_ = sight.state == "solved" ? Seconds() : troubled_ + elapsed;
  if (sight_.state != "solved" || sight.state == "solved" || troubled_ > kBriefTrouble) {
    sight_ = sight;
  }
}

void Visit::play(Seconds elapsed) {
  game_.hint_left = std::max(game_.hint_left - elapsed, Seconds());
  if (!game_.revealed) {
    game_.path_progress = 0;
  } else if (sight_.state == "solved") {
    game_.path_progress = std::min(game_.path_progress + elapsed / kPathGrowth, 1.0);
  }

  if (sight_.state == "solved" && sight_.trail_state == "none") {
    game_.played.reset();
    game_.finished = false;
  }
  if (game_.finished) return;
  if (game_.played) *game_.played += elapsed;
  if (sight_.trail_state == "finished") {
    game_.finished = true;
    game_.hint_left = {};
    effects_.celebrate();
  } else if (sight_.trail_state != "none" && !game_.played) {
    game_.played = Seconds();
  }
}

/// Rounds take turns to show the way growing, and a search.
void Visit::demonstrate() {
  if (!sight_.live) on_stage_ = {};
  if (on_stage_ > kRoundDuration) {
    ++round_;
    enter(Stage::kDemonstration);
  } else if (on_stage_ > kRoundPause && round_ % 2 == 0) {
    game_.revealed = true;
  } else if (on_stage_ > kRoundPause && game_.search == nullptr) {
    choose(kSearches[round_ / 2 % kSearches.size()]);
  }
}

void Visit::notice_absence() {
  const Seconds deserted = stage_ == Stage::kCamera ? std::min(quiet_, no_maze_) : Seconds();
  const bool idle = quiet_ > rules_.idle;
  if (rules_.demonstration > Seconds() && (idle || deserted > rules_.demonstration)) {
    send_off();
    enter(Stage::kDemonstration);
  } else if (touched_ && (idle || deserted > kVisitorGone)) {
    send_off();
    enter(home());
  }
}

void Visit::send_off() {
  if (std::exchange(touched_, false) && rules_.has_camera) effects_.reset(Stage::kCamera);
  on_second_screen_ = zoomed_ = false;
  tool_ = Tool::kNone;
  level_ = 0;
  effects_.farewell();
}

void Visit::enter(Stage stage) {
  stage_ = stage;
  on_stage_ = {};
  game_ = {};
  sight_ = stage == Stage::kCamera ? camera_ : Sight();
  if (stage != Stage::kCamera) effects_.deal(stage == Stage::kBoard ? level_ : kHardestLevel);
}

Stage Visit::home() const {
  return rules_.has_camera ? Stage::kCamera : Stage::kBoard;
}

}  // namespace mazesolve::kiosk
