#include "kiosk/style.hpp"

#include <format>
#include <stdexcept>
#include <string>

namespace mazesolve::kiosk {
namespace {

void add_provider(GtkCssProvider* style, guint priority) {
  gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                            priority);
}

/// A drawing is made at the size at which it is shown, so that it is sharp on any screen.
struct Picture {
  std::string resource;
  std::filesystem::path file{};  ///< wins, unless it is empty
  bool is_stencil = false;       ///< only its shape counts

  [[nodiscard]] GdkPixbuf* load(int width, int height) const {
    if (!file.empty())
      return gdk_pixbuf_new_from_file_at_size(file.c_str(), width, height, nullptr);
    return gdk_pixbuf_new_from_resource_at_scale(resource.c_str(), width, height, TRUE, nullptr);
  }
};

gboolean draw_picture(GtkWidget* widget, cairo_t* cairo, const Picture* picture) {
  const int scale = gtk_widget_get_scale_factor(widget);
  GtkStyleContext* style = gtk_widget_get_style_context(widget);
  GtkBorder margin;
  gtk_style_context_get_margin(style, gtk_style_context_get_state(style), &margin);
  const int width = (gtk_widget_get_allocated_width(widget) - margin.left - margin.right) * scale;
  const int height = (gtk_widget_get_allocated_height(widget) - margin.top - margin.bottom) * scale;
  g_autoptr(GdkPixbuf) pixels = picture->load(width, height);
  if (pixels == nullptr) return GDK_EVENT_PROPAGATE;
  cairo_translate(cairo, margin.left, margin.top);
  cairo_scale(cairo, 1.0 / scale, 1.0 / scale);
  const int left = (width - gdk_pixbuf_get_width(pixels)) / 2;
  const int top = (height - gdk_pixbuf_get_height(pixels)) / 2;
  gdk_cairo_set_source_pixbuf(cairo, pixels, left, top);
  if (!picture->is_stencil) {
    cairo_paint(cairo);
    return GDK_EVENT_PROPAGATE;
  }
  GdkRGBA color;
  gtk_style_context_get_color(style, gtk_style_context_get_state(style), &color);
  cairo_pattern_t* stencil = cairo_pattern_reference(cairo_get_source(cairo));
  gdk_cairo_set_source_rgba(cairo, &color);
  cairo_mask(cairo, stencil);
  cairo_pattern_destroy(stencil);
  return GDK_EVENT_PROPAGATE;
}

/// An empty box, since that takes its size from the style sheet.
GtkWidget* new_picture(const char* style_class, const Picture& picture) {
  GtkWidget* box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  set_class(box, style_class);
  g_signal_connect_data(box, "draw", G_CALLBACK(draw_picture), new Picture(picture),
                        [](gpointer owned, GClosure*) { delete static_cast<Picture*>(owned); }, {});
  return box;
}

}  // namespace

void check_style(const std::filesystem::path& file) {
  g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
  g_autoptr(GError) error = nullptr;
  if (!gtk_css_provider_load_from_path(style, file.c_str(), &error)) {
    throw std::runtime_error(error->message);
  }
}

void check_logo(const std::filesystem::path& file) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(GdkPixbuf) logo = gdk_pixbuf_new_from_file(file.c_str(), &error);
  if (logo == nullptr) throw std::runtime_error(error->message);
}

void apply_style(const std::filesystem::path& file) {
  g_autoptr(GtkCssProvider) own = gtk_css_provider_new();
  gtk_css_provider_load_from_resource(own, "/kiosk/style.css");
  add_provider(own, GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  if (file.empty()) return;
  g_autoptr(GtkCssProvider) theirs = gtk_css_provider_new();
  gtk_css_provider_load_from_path(theirs, file.c_str(), nullptr);
  add_provider(theirs, GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void set_text_size(int pixels) {
  static GtkCssProvider* const style = [] {
    GtkCssProvider* provider = gtk_css_provider_new();
    add_provider(provider, GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    return provider;
  }();
  const std::string rule = std::format("window {{ font-size: {}px; }}", pixels);
  gtk_css_provider_load_from_data(style, rule.c_str(), -1, nullptr);
}

void set_class(GtkWidget* widget, const char* name, bool on) {
  const auto change = on ? gtk_style_context_add_class : gtk_style_context_remove_class;
  change(gtk_widget_get_style_context(widget), name);
}

GtkWidget* new_icon(const char* name) {
  return new_picture("icon",
                     {.resource = std::format("/kiosk/icons/{}.svg", name), .is_stencil = true});
}

GtkWidget* new_logo(const std::filesystem::path& file) {
  GtkWidget* logo = new_picture("logo", {.resource = "/kiosk/mazesolve-kiosk.svg", .file = file});
  set_class(logo, "own", file.empty());
  return logo;
}

}  // namespace mazesolve::kiosk
