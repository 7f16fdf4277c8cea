// What a visitor can press, and the searches that they can watch.
#pragma once

#include <glib/gi18n-lib.h>

#include <array>
#include <set>

namespace mazesolve::kiosk {

enum class Control {
  kHint,
  kShowMe,
  kAgain,
  kNewMaze,
  kCamera,
  kZoom,
  kSnapshot,
  kSearches,
  kSpeed,
  kDraw,
  kErase,
  kBack,
};

using Controls = std::set<Control>;

struct ControlInfo {
  Control control;
  const char* name;  ///< in the key file, in the style sheet, and of its icon
  const char* label;
};

inline constexpr auto kControls = std::to_array<ControlInfo>({
    {Control::kHint, "hint", N_("Hint")},
    {Control::kShowMe, "show-me", N_("Show me")},
    {Control::kAgain, "again", N_("Start again")},
    {Control::kNewMaze, "new-maze", N_("New maze")},
    {Control::kCamera, "camera", N_("My own maze")},
    {Control::kZoom, "zoom", N_("Look closer")},
    {Control::kSnapshot, "snapshot", N_("Take a photo")},
    {Control::kSearches, "searches", N_("How does a computer do it?")},
    {Control::kSpeed, "speed", N_("Speed")},
    {Control::kDraw, "draw", N_("Build walls")},
    {Control::kErase, "erase", N_("Rub out")},
    {Control::kBack, "back", N_("Back")},
});

struct Search {
  const char* name;   ///< of the element's `algorithm`, in the style sheet, and of its icon
  const char* label;  ///< for a child
  const char* term;   ///< for whoever wants to look it up
  const char* sentence;
};

inline constexpr auto kSearches = std::to_array<Search>({
    {"bfs", N_("Flood"), N_("Breadth-first search"),
     N_("Like water, it flows into every corridor at once until it reaches the goal.")},
    {"dfs", N_("Explorer"), N_("Depth-first search"),
     N_("It follows one corridor to its end, then goes back and tries the next.")},
    {"astar", N_("Compass"), N_("A* search"),
     N_("It knows where the goal lies, and first tries the ways that lead towards it.")},
    {"wavefront", N_("Two waves"), N_("Search from both ends"),
     N_("One wave leaves the start and one the goal, and the way is where they meet.")},
    {"dijkstra", N_("Step counter"), N_("Dijkstra’s algorithm"),
     N_("It counts its steps, and always goes on from the place that took the fewest.")},
    {"morphology", N_("Fat walls"), N_("Morphology"),
     N_("It lets some of the walls swell and shrink again, and the way is left over.")},
});

}  // namespace mazesolve::kiosk
