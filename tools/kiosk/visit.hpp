// The rules of the exhibit: what is shown as visitors come, play and go. It has no widgets, no
// pipeline and no clock of its own.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "kiosk/controls.hpp"

namespace mazesolve::kiosk {

using Seconds = std::chrono::duration<double>;

/// The solver's result for the latest frame of a video.
struct Sight {
  bool live = false;  ///< frames are coming
  unsigned maze = 0;  ///< its id; 0 if none is in view
  std::string state = "searching";
  std::string trail_state = "none";
  double trail_progress = 0;
};

/// Where the maze is: before the camera, or generated on the board for a visitor or for nobody.
enum class Stage { kCamera, kBoard, kDemonstration };

enum class Tool { kNone, kDraw, kErase };

/// What belongs to one maze, and goes with it.
struct Game {
  unsigned maze = 0;
  bool revealed = false;
  double path_progress = 0;
  const Search* search = nullptr;  ///< the one being watched
  Seconds hint_left{};
  std::optional<Seconds> played;  ///< unset if the trail was not seen before it was finished
  bool finished = false;
};

class Visit {
 public:
  struct Rules {
    Seconds idle;           ///< with a maze, but no touch and no progress, the visitor has gone
    Seconds demonstration;  ///< with no maze and no touch, it begins; 0 for never
    bool has_camera = true;
    bool has_board = true;  ///< visitors may play on it
  };

  struct Effects {
    std::function<void(int level)> deal;  ///< put a new maze on the board; 0 is the easiest
    std::function<void(Stage)> reset;     ///< have that solver forget its trail, ends and walls
    std::function<void(Stage)> clear_trail;
    std::function<void()> replay;  ///< play the search from its first step
    std::function<void()> celebrate;
    std::function<void()> farewell;  ///< put back what the visitor has adjusted
  };

  Visit(const Rules& rules, Effects effects);

  void advance(Seconds elapsed, const Sight& camera, const Sight& board);
  /// Any touch, before the press that it may become.
  void touch(bool on_camera);
  void press(Control control);
  void choose(const Search& search);

  [[nodiscard]] Stage stage() const { return stage_; }
  /// Of the stage. Trouble that passes in a moment is left out of its `state`.
  [[nodiscard]] const Sight& sight() const { return sight_; }
  [[nodiscard]] bool camera_works() const { return camera_.live; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] Tool tool() const { return tool_; }
  [[nodiscard]] bool on_second_screen() const { return on_second_screen_; }
  /// The camera's maze fills the stage, and stays still however it is held.
  [[nodiscard]] bool is_zoomed() const { return zoomed_ && stage_ == Stage::kCamera; }

 private:
  void watch_camera(const Sight& camera);
  void see(const Sight& sight, Seconds elapsed);
  void play(Seconds elapsed);
  void demonstrate();
  void notice_absence();
  void send_off();
  void enter(Stage stage);
  [[nodiscard]] Stage home() const;

  Rules rules_;
  Effects effects_;
  Stage stage_ = Stage::kCamera;
  Sight camera_, sight_;
  Game game_;
  Tool tool_ = Tool::kNone;
  bool on_second_screen_ = false;
  bool zoomed_ = false;
  bool touched_ = false;       ///< since the last visitor left
  double noted_progress_ = 0;  ///< of the camera's trail
  int level_ = 0;
  unsigned round_ = 0;  ///< of the demonstration

  Seconds quiet_{};     ///< since a touch, a maze being held up, or a trail's growing
  Seconds no_maze_{};   ///< since the camera saw one
  Seconds on_stage_{};  ///< since the stage was entered
  Seconds troubled_{};  ///< since the maze was last solved
};

}  // namespace mazesolve::kiosk
