#include "kiosk/panel.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "kiosk/confetti.hpp"
#include "kiosk/style.hpp"

namespace mazesolve::kiosk {
namespace {

// The style sheet is made for a screen of this many `em`, either way up.
constexpr int kShorterEms = 30;
constexpr int kLongerEms = 48;
constexpr int kGap = 8;  // pixels between the videos

GtkWidget* new_box(const char* name, GtkOrientation orientation,
                   std::initializer_list<GtkWidget*> children) {
  GtkWidget* box = gtk_widget_new(GTK_TYPE_BOX, "name", name, "orientation", orientation, nullptr);
  for (GtkWidget* child : children) gtk_container_add(GTK_CONTAINER(box), child);
  return box;
}

/// It wraps to the room that it is given, and asks for none.
GtkWidget* new_label(const char* name, const char* text, float alignment) {
  constexpr int kMostLines = 2;
  return gtk_widget_new(GTK_TYPE_LABEL, "name", name, "label", text, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "ellipsize", PANGO_ELLIPSIZE_END, "lines", kMostLines,
                        "max-width-chars", 1, "hexpand", TRUE, "xalign", alignment, "justify",
                        alignment > 0 ? GTK_JUSTIFY_CENTER : GTK_JUSTIFY_LEFT, nullptr);
}

void connect(gpointer object, const char* signal, std::function<void()> action) {
  using Action = std::function<void()>;
  g_signal_connect_data(
      object, signal, G_CALLBACK(+[](Action* call) { (*call)(); }), new Action(std::move(action)),
      [](gpointer owned, GClosure*) { delete static_cast<Action*>(owned); }, G_CONNECT_SWAPPED);
}

/// A tile has its icon above its label, and a bar beside it.
GtkWidget* new_button(const char* name, const char* text, bool is_bar,
                      std::function<void()> action) {
  GtkWidget* face = new_box("face", is_bar ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL,
                            {new_icon(name), new_label("label", text, is_bar ? 0 : 0.5F)});
  gtk_widget_set_valign(face, GTK_ALIGN_CENTER);
  GtkWidget* button = gtk_widget_new(GTK_TYPE_BUTTON, "name", name, "child", face, "can-focus",
                                     FALSE, "vexpand", !is_bar, nullptr);
  set_class(button, is_bar ? "bar" : "tile");
  connect(button, "clicked", std::move(action));
  return button;
}

void place(GtkWidget* grid, GtkWidget* child, GdkRectangle cells) {
  if (gtk_widget_get_parent(child) == nullptr) gtk_container_add(GTK_CONTAINER(grid), child);
  gtk_container_child_set(GTK_CONTAINER(grid), child, "left-attach", cells.x, "top-attach", cells.y,
                          "width", cells.width, "height", cells.height, nullptr);
}

/// Rows of up to `across` tiles, each row filled. Gives the number of rows.
int place_tiles(GtkWidget* grid, const std::vector<GtkWidget*>& tiles, int across, int columns) {
  int top = 0;
  for (const auto& row : tiles | std::views::chunk(across)) {
    const int width = columns / static_cast<int>(row.size());
    for (const auto& [index, tile] : row | std::views::enumerate) {
      place(grid, tile, {static_cast<int>(index) * width, top, width, 1});
    }
    ++top;
  }
  return top;
}

}  // namespace

Panel::Panel(const Config& config, GtkWidget* camera, GtkWidget* board, Listener listener)
    : listener_(std::move(listener)),
      shown_(config.shown_controls()),
      window_(gtk_window_new(GTK_WINDOW_TOPLEVEL)),
      touches_(gtk_gesture_multi_press_new(window_)),
      camera_(camera),
      board_(board),
      layout_(gtk_widget_new(GTK_TYPE_GRID, "name", "layout", nullptr)) {
  apply_style(config.style);
  gtk_container_add(GTK_CONTAINER(window_), layout_);
  header_ = new_header(config);
  banner_ = new_banner();
  stage_ = new_stage();
  pages_ = new_pages();
  fit_screen();
  connect(gtk_widget_get_screen(window_), "size-changed", [this] { fit_screen(); });

  // The window sees every touch first, and passes it on.
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(touches_), GTK_PHASE_CAPTURE);
  connect(touches_, "pressed", [this] { on_touch(); });
  const auto quit = +[]() -> gboolean {
    gtk_main_quit();
    return GDK_EVENT_STOP;  // the destructor destroys the window
  };
  g_signal_connect(window_, "delete-event", G_CALLBACK(quit), nullptr);
  gtk_window_set_icon_name(GTK_WINDOW(window_), "mazesolve-kiosk");
  gtk_window_set_decorated(GTK_WINDOW(window_), FALSE);
  gtk_window_fullscreen(GTK_WINDOW(window_));
  gtk_widget_show_all(window_);
}

Panel::~Panel() {
  g_object_unref(touches_);
  gtk_widget_destroy(window_);
}

void Panel::show(const Visit& visit, const Prompt& prompt) {
  const Stage stage = visit.stage();
  gtk_widget_set_visible(board_, stage != Stage::kCamera);
  // Beside the demonstration, it shows a visitor where to hold a maze.
  const bool has_picture = gtk_widget_get_sensitive(camera_);
  gtk_widget_set_visible(
      camera_pane_, stage == Stage::kCamera || (stage == Stage::kDemonstration && has_picture));
  set_class(camera_pane_, "waiting", !has_picture);
  gtk_stack_set_visible_child(GTK_STACK(pages_),
                              (visit.on_second_screen() ? second_ : first_).grid);
  show_prompt(prompt);
  mark_buttons(visit);
}

void Panel::mark_buttons(const Visit& visit) {
  const Stage stage = visit.stage();
  const Game& game = visit.game();
  const bool playing = stage != Stage::kDemonstration;
  const bool has_way = stage != Stage::kCamera || visit.sight().state == "solved";
  const bool has_maze = has_way || visit.sight().maze != 0;
  const auto mark = [&](Control control, bool usable, bool chosen) {
    if (!buttons_.contains(control)) return;
    set_class(buttons_[control], "dormant", !usable);
    set_class(buttons_[control], "chosen", usable && playing && chosen);
  };
  mark(Control::kHint, has_way, game.hint_left > Seconds());
  mark(Control::kShowMe, has_way, game.revealed);
  mark(Control::kAgain, has_maze, false);
  mark(Control::kCamera, stage != Stage::kCamera, false);
  mark(Control::kZoom, stage == Stage::kCamera && has_maze, visit.is_zoomed());
  mark(Control::kDraw, has_maze, visit.tool() == Tool::kDraw);
  mark(Control::kErase, has_maze, visit.tool() == Tool::kErase);
  for (const auto& [search, button] : searches_) set_class(button, "chosen", search == game.search);
}

void Panel::celebrate() {
  throw_confetti(stage_);
}

double Panel::speed() const {
  return gtk_range_get_value(GTK_RANGE(slider_));
}

void Panel::set_speed(double share) {
  gtk_range_set_value(GTK_RANGE(slider_), share);
}

GtkWidget* Panel::new_header(const Config& config) {
  const std::string title = config.title.value_or(_("Mazes"));
  gtk_window_set_title(GTK_WINDOW(window_), title.c_str());
  GtkWidget* header = new_box("header", GTK_ORIENTATION_HORIZONTAL,
                              {new_logo(config.logo), new_label("title", title.c_str(), 0)});
  gtk_widget_set_hexpand(header, FALSE);
  return header;
}

GtkWidget* Panel::new_banner() {
  heading_ = new_label("heading", "", 0);
  detail_ = new_label("detail", "", 0);
  clock_ = gtk_widget_new(GTK_TYPE_LABEL, "name", "clock", nullptr);
  GtkWidget* words = new_box("words", GTK_ORIENTATION_VERTICAL, {heading_, detail_});
  gtk_widget_set_valign(words, GTK_ALIGN_CENTER);
  return new_box("banner", GTK_ORIENTATION_HORIZONTAL, {words, clock_});
}

GtkWidget* Panel::new_stage() {
  camera_pane_ = gtk_widget_new(GTK_TYPE_OVERLAY, "child", new_icon("camera"), nullptr);
  gtk_overlay_add_overlay(GTK_OVERLAY(camera_pane_), camera_);
  return gtk_widget_new(GTK_TYPE_GRID, "name", "stage", "column-homogeneous", TRUE,
                        "row-homogeneous", TRUE, "column-spacing", kGap, "row-spacing", kGap,
                        "expand", TRUE, nullptr);
}

GtkWidget* Panel::new_pages() {
  using enum Control;
  for (const Control tile : {kHint, kShowMe, kAgain, kNewMaze, kCamera, kZoom, kSnapshot}) {
    add_button(first_.tiles, tile);
  }
  add_button(first_.bars, kSearches);

  for (const Search& search : kiosk::kSearches) {
    searches_[&search] = new_button(search.name, _(search.label), false,
                                    [this, &search] { listener_.on_choice(search); });
    second_.tiles.push_back(searches_[&search]);
  }
  for (const Control tile : {kDraw, kErase}) add_button(second_.tiles, tile);
  second_.bars.push_back(new_slider());
  add_button(second_.bars, kBack);

  GtkWidget* pages = gtk_widget_new(GTK_TYPE_STACK, "name", "controls", "expand", FALSE, nullptr);
  for (auto [page, name] : {std::pair(&first_, "first"), std::pair(&second_, "second")}) {
    page->grid = gtk_widget_new(GTK_TYPE_GRID, "name", name, "column-homogeneous", TRUE, nullptr);
    gtk_container_add(GTK_CONTAINER(pages), page->grid);
  }
  return pages;
}

GtkWidget* Panel::new_slider() {
  slider_ = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01);
  g_object_set(slider_, "draw-value", FALSE, "hexpand", TRUE, "can-focus", FALSE, nullptr);
  atk_object_set_name(gtk_widget_get_accessible(slider_), _("Speed"));
  GtkWidget* row =
      new_box("speed", GTK_ORIENTATION_HORIZONTAL, {new_icon("slow"), slider_, new_icon("fast")});
  gtk_widget_set_no_show_all(row, !shown_.contains(Control::kSpeed));
  return row;
}

void Panel::add_button(std::vector<GtkWidget*>& row, Control control) {
  if (!shown_.contains(control)) return;
  const ControlInfo& info = *std::ranges::find(kControls, control, &ControlInfo::control);
  const bool is_bar = &row == &first_.bars || &row == &second_.bars;
  buttons_[control] = new_button(info.name, _(info.label), is_bar,
                                 [this, control] { listener_.on_press(control); });
  row.push_back(buttons_[control]);
}

/// The controls go beside the stage on a wide screen, and below it on a tall one.
void Panel::fit_screen() {
  GdkRectangle screen{0, 0, 800, 480};
  if (GdkMonitor* monitor = gdk_display_get_monitor(gdk_display_get_default(), 0)) {
    gdk_monitor_get_geometry(monitor, &screen);
  }
  // This serves where there is no window manager to grant the whole screen.
  gtk_window_resize(GTK_WINDOW(window_), screen.width, screen.height);
  const bool tall = screen.height > screen.width;
  shorter_side_ = std::min(screen.width, screen.height);
  set_text_size(
      std::min(shorter_side_ / kShorterEms, std::max(screen.width, screen.height) / kLongerEms));
  set_class(window_, "portrait", tall);

  place(layout_, header_, {tall ? 0 : 1, 0, 1, 1});
  place(layout_, banner_, {0, tall ? 1 : 0, 1, 1});
  place(layout_, stage_, {0, tall ? 2 : 1, 1, 1});
  place(layout_, pages_, {tall ? 0 : 1, tall ? 3 : 1, 1, 1});
  place(stage_, board_, tall ? GdkRectangle{0, 0, 1, 2} : GdkRectangle{0, 0, 2, 1});
  place(stage_, camera_pane_, {tall ? 0 : 2, tall ? 2 : 0, 1, 1});

  constexpr int kColumns = 12;  // which any row divides
  for (const Page* page : {&first_, &second_}) {
    const int half = static_cast<int>(page->tiles.size() + 1) / 2;
    int top = place_tiles(page->grid, page->tiles, tall ? std::max(half, 1) : 2, kColumns);
    for (GtkWidget* bar : page->bars) place(page->grid, bar, {0, top++, kColumns, 1});
  }
}

void Panel::on_touch() {
  g_autoptr(GdkEvent) event = gtk_get_current_event();
  listener_.on_touch(gtk_get_event_widget(event) == camera_);
}

void Panel::show_prompt(const Prompt& prompt) {
  if (prompt == prompt_) return;
  if (!prompt_.name.empty()) set_class(banner_, prompt_.name.c_str(), false);
  set_class(banner_, prompt.name.c_str());
  prompt_ = prompt;
  for (const auto& [label, text] :
       {std::pair(heading_, prompt.heading), std::pair(detail_, prompt.detail),
        std::pair(clock_, prompt.clock)}) {
    gtk_label_set_text(GTK_LABEL(label), text.c_str());
    gtk_widget_set_visible(label, !text.empty());
  }
}

}  // namespace mazesolve::kiosk
