// The kiosk's window: its widgets and their looks, but not what they do.
#pragma once

#include <gtk/gtk.h>

#include <array>

namespace mazesolve {

struct AlgorithmChoice {
  const char* label;
  const char* name;  ///< of the element's `algorithm`
  bool watched;      ///< its search is shown; otherwise the path just grows
};

inline constexpr std::array<AlgorithmChoice, 7> kAlgorithms = {{
    {"Just the way", "incremental", false},
    {"Breadth first", "bfs", true},
    {"Depth first", "dfs", true},
    {"Dijkstra", "dijkstra", true},
    {"A*", "astar", true},
    {"Two waves", "wavefront", true},
    {"Morphology", "morphology", true},
}};

/// The window owns the rest.
struct Panel {
  /// Shows it over the whole screen, with `video` above two rows of controls.
  explicit Panel(GtkWidget* video);
  ~Panel();
  Panel(const Panel&) = delete;

  /// Over the video, which still takes touches. Null hides it.
  void set_prompt(const char* text) const;

  GtkWidget* window;
  GtkWidget* prompt;
  std::array<GtkWidget*, kAlgorithms.size()> algorithms{};  ///< radio buttons
  GtkWidget* speed;                                         ///< a scale from 0 to 1
  GtkWidget *reveal, *draw, *erase;                         ///< toggle buttons
  GtkWidget *reset, *snapshot;
};

}  // namespace mazesolve
