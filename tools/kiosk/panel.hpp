// The kiosk's window: its widgets and where they go, but not what they do.
#pragma once

#include <gtk/gtk.h>

#include <functional>
#include <map>
#include <vector>

#include "kiosk/config.hpp"
#include "kiosk/prompt.hpp"
#include "kiosk/visit.hpp"

namespace mazesolve::kiosk {

class Panel {
 public:
  struct Listener {
    std::function<void(bool on_camera)> on_touch;
    std::function<void(Control)> on_press;
    std::function<void(const Search&)> on_choice;
  };

  /// Fills the screen. `camera` and `board` are the videos.
  Panel(const Config& config, GtkWidget* camera, GtkWidget* board, Listener listener);
  ~Panel();
  Panel(const Panel&) = delete;

  void show(const Visit& visit, const Prompt& prompt);
  void celebrate();

  /// The slider, from 0 to 1.
  [[nodiscard]] double speed() const;
  void set_speed(double share);
  /// The screen's shorter side, in pixels.
  [[nodiscard]] int shorter_side() const { return shorter_side_; }

 private:
  /// Buttons that fill rows, above others that have a row each.
  struct Page {
    GtkWidget* grid = nullptr;
    std::vector<GtkWidget*> tiles, bars;
  };

  GtkWidget* new_header(const Config& config);
  GtkWidget* new_banner();
  GtkWidget* new_stage();
  GtkWidget* new_pages();
  GtkWidget* new_slider();
  /// To `row`, if the control is shown.
  void add_button(std::vector<GtkWidget*>& row, Control control);
  void fit_screen();
  void on_touch();
  void mark_buttons(const Visit& visit);
  void show_prompt(const Prompt& prompt);

  Listener listener_;
  Controls shown_;
  int shorter_side_ = 0;
  Prompt prompt_;

  // The window owns the rest.
  GtkWidget* window_;
  GtkGesture* touches_;
  GtkWidget *camera_, *board_, *camera_pane_ = nullptr, *stage_ = nullptr;
  GtkWidget *layout_, *header_ = nullptr, *pages_ = nullptr, *slider_ = nullptr;
  GtkWidget *banner_ = nullptr, *heading_ = nullptr, *detail_ = nullptr, *clock_ = nullptr;
  Page first_, second_;
  std::map<Control, GtkWidget*> buttons_;
  std::map<const Search*, GtkWidget*> searches_;
};

}  // namespace mazesolve::kiosk
