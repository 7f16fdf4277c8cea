#include "kiosk/panel.hpp"

namespace mazesolve {
namespace {

constexpr int kGap = 8;  // pixels between controls, so that a finger hits only one

// Nothing changes on hover: a touch screen would leave the last button lit.
constexpr const char* kStyle = R"css(
  window { background: #14171c; }
  label { color: white; text-shadow: none; }
  button { background: #2c333d; border: none; border-radius: 12px; box-shadow: none;
           min-height: 48px; padding: 0 10px; font-size: 17px; }
  button:checked, button:active { background: #2272d8; }
  #actions button { min-height: 80px; font-size: 26px; font-weight: bold; }
  scale { padding: 22px 18px; }
  scale slider { min-width: 36px; min-height: 36px; margin: -16px; }
  #prompt { background: rgba(0, 0, 0, 0.7); border-radius: 16px; margin: 24px;
            padding: 16px 32px; font-size: 34px; }
)css";

void apply_style() {
  g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
  gtk_css_provider_load_from_data(style, kStyle, -1, nullptr);
  gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                            GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

GtkWidget* pack(GtkWidget* box, GtkWidget* child, bool expand = true) {
  gtk_box_pack_start(GTK_BOX(box), child, expand, TRUE, 0);
  return child;
}

/// A row of equal cells at the bottom of `column`.
GtkWidget* add_row(GtkWidget* column) {
  GtkWidget* row = pack(column, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, kGap), false);
  gtk_box_set_homogeneous(GTK_BOX(row), TRUE);
  return row;
}

/// Its label wraps, so that a row fits a narrow screen.
GtkWidget* add_button(GtkWidget* row, GtkWidget* button, const char* text) {
  gtk_container_add(GTK_CONTAINER(button),
                    gtk_widget_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, nullptr));
  gtk_widget_set_focus_on_click(button, FALSE);
  return pack(row, button);
}

void fill_screen(GtkWidget* window) {
  // The size serves where there is no window manager to grant the request.
  if (GdkMonitor* monitor = gdk_display_get_monitor(gdk_display_get_default(), 0)) {
    GdkRectangle screen;
    gdk_monitor_get_geometry(monitor, &screen);
    gtk_window_set_default_size(GTK_WINDOW(window), screen.width, screen.height);
  }
  gtk_window_fullscreen(GTK_WINDOW(window));
}

}  // namespace

Panel::Panel(GtkWidget* video) {
  apply_style();
  window = gtk_widget_new(GTK_TYPE_WINDOW, "title", "Maze solver", "border-width", kGap, nullptr);
  GtkWidget* column = gtk_box_new(GTK_ORIENTATION_VERTICAL, kGap);
  gtk_container_add(GTK_CONTAINER(window), column);

  GtkWidget* stage = pack(column, gtk_overlay_new());
  gtk_container_add(GTK_CONTAINER(stage), video);
  prompt = gtk_widget_new(GTK_TYPE_LABEL, "name", "prompt", "halign", GTK_ALIGN_CENTER, "valign",
                          GTK_ALIGN_START, "wrap", TRUE, nullptr);
  gtk_overlay_add_overlay(GTK_OVERLAY(stage), prompt);
  gtk_overlay_set_overlay_pass_through(GTK_OVERLAY(stage), prompt, TRUE);

  GtkWidget* searches = add_row(column);
  for (std::size_t i = 0; i < kAlgorithms.size(); ++i) {
    GtkWidget* choice = gtk_radio_button_new_from_widget(GTK_RADIO_BUTTON(algorithms[0]));
    gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(choice), FALSE);  // a button, not a small dot
    algorithms[i] = add_button(searches, choice, kAlgorithms[i].label);
  }

  GtkWidget* actions = add_row(column);
  gtk_widget_set_name(actions, "actions");
  reveal = add_button(actions, gtk_toggle_button_new(), "Reveal");
  GtkWidget* pace = pack(actions, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  pack(pace, gtk_label_new("Speed"), false);
  speed = pack(pace, gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.01));
  gtk_scale_set_draw_value(GTK_SCALE(speed), FALSE);
  draw = add_button(actions, gtk_toggle_button_new(), "Draw");
  erase = add_button(actions, gtk_toggle_button_new(), "Erase");
  reset = add_button(actions, gtk_button_new(), "Reset");
  snapshot = add_button(actions, gtk_button_new(), "Snapshot");

  fill_screen(window);
  gtk_widget_show_all(window);
}

Panel::~Panel() {
  gtk_widget_destroy(window);
}

void Panel::set_prompt(const char* text) const {
  if (text != nullptr && !g_str_equal(text, gtk_label_get_text(GTK_LABEL(prompt)))) {
    gtk_label_set_text(GTK_LABEL(prompt), text);
  }
  gtk_widget_set_visible(prompt, text != nullptr);
}

}  // namespace mazesolve
