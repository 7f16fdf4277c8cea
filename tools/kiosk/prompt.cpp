#include "kiosk/prompt.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <optional>

namespace mazesolve::kiosk {
namespace {

std::string as_clock(Seconds time) {
  const int seconds = static_cast<int>(time.count());
  return std::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string time_taken(Seconds time) {
  const int seconds = std::max(1, static_cast<int>(time.count()));
  g_autofree gchar* text =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "You found the way in %d second.",
                                  "You found the way in %d seconds.", seconds),
                      seconds);
  return text;
}

/// Unset if there is a maze to play or to watch.
std::optional<Prompt> about_the_camera(const Sight& sight, const Controls& shown) {
  const char* offer =
      shown.contains(Control::kNewMaze) ? _("Or press “New maze” to play on the screen.") : "";
  if (!sight.live) return Prompt{"no-camera", _("Waiting for the camera"), offer};
  if (sight.maze == 0) return Prompt{"no-maze", _("Hold a maze up to the camera"), offer};
  if (sight.state == "no-ends") {
    return Prompt{"no-ends", _("Where does it begin and end?"),
                  _("Touch the start, then the goal.")};
  }
  return std::nullopt;
}

const char* invitation(const Visit& visit, const Controls& shown) {
  if (!shown.contains(Control::kNewMaze)) {
    return visit.camera_works() ? _("Hold a maze up to the camera") : "";
  }
  return visit.camera_works() ? _("Touch the screen to play, or hold up a maze.")
                              : _("Touch the screen to play.");
}

Prompt about_searching(const Visit& visit) {
  if (visit.tool() == Tool::kDraw) {
    return {"tool", _("Make it harder"), _("Draw a wall with your finger.")};
  }
  if (visit.tool() == Tool::kErase) {
    return {"tool", _("Make a short cut"), _("Rub out a wall with your finger.")};
  }
  if (const Search* search = visit.game().search) {
    return {"search", _(search->term), _(search->sentence)};
  }
  return {"choose", _("How does a computer do it?"),
          _("It has to search, step by step. Choose a way of searching, and watch.")};
}

Prompt about_playing(const Visit& visit) {
  const Game& game = visit.game();
  const Sight& sight = visit.sight();
  if (sight.state == "unsolvable") return {"unsolvable", _("This maze has no way through"), ""};
  if (sight.state == "unclear") return {"unclear", _("I cannot read this maze yet"), ""};
  if (game.revealed) return {"revealed", _("Here is the way"), ""};
  if (game.finished) {
    return {"finished", _("You did it!"), game.played ? time_taken(*game.played) : ""};
  }
  if (game.hint_left > Seconds()) {
    return {"hint", sight.trail_state == "astray" ? _("Go back a little") : _("Try this way"), ""};
  }
  if (sight.trail_state == "through-wall") {
    return {"through-wall", _("Oops, that went through a wall"), ""};
  }
  if (sight.trail_state != "none") return {"playing", _("Keep going!"), ""};
  return {sight.maze != 0 ? "ready" : "dealing", _("Can you find the way?"),
          visit.stage() == Stage::kCamera
              ? _("Start at green. Use your finger, or a pen on the paper.")
              : _("Start at green, and draw the way with your finger.")};
}

}  // namespace

Prompt prompt_for(const Visit& visit, const Controls& shown) {
  if (visit.stage() == Stage::kDemonstration) {
    return {"demonstration", _("Can you find the way?"), invitation(visit, shown)};
  }
  if (visit.stage() == Stage::kCamera) {
    if (const std::optional<Prompt> prompt = about_the_camera(visit.sight(), shown)) return *prompt;
  }
  if (visit.on_second_screen()) return about_searching(visit);
  Prompt prompt = about_playing(visit);
  if (visit.game().played) prompt.clock = as_clock(*visit.game().played);
  return prompt;
}

}  // namespace mazesolve::kiosk
