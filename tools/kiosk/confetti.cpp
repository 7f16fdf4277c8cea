#include "kiosk/confetti.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace mazesolve::kiosk {
namespace {

constexpr double kDuration = 4;  // seconds
constexpr int kPieces = 160;
constexpr auto kColors = std::to_array<GdkRGBA>({{1.00, 0.79, 0.24, 1},
                                                 {1.00, 0.42, 0.42, 1},
                                                 {0.24, 0.80, 0.60, 1},
                                                 {0.30, 0.65, 1.00, 1},
                                                 {0.75, 0.50, 1.00, 1}});

struct Shower {
  gint64 began = g_get_monotonic_time();
  gulong painter = 0;

  [[nodiscard]] double age() const {
    return static_cast<double>(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
  }
};

/// Each piece's place follows from the time, as the same random numbers come in every frame.
gboolean draw(GtkWidget* widget, cairo_t* cairo, const Shower* shower) {
  const double width = gtk_widget_get_allocated_width(widget);
  const double height = gtk_widget_get_allocated_height(widget);
  const double size = std::min(width, height) / 36;
  const double age = shower->age();
  std::minstd_rand random(static_cast<unsigned>(shower->began));
  const auto between = [&random](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  cairo_rectangle(cairo, 0, 0, width, height);
  cairo_clip(cairo);
  for (int piece = 0; piece < kPieces; ++piece) {
    const double delay = between(0, 0.3) * kDuration;
    const double fall = between(0.4, 0.7) * kDuration;
    const double x = between(0, width);
    const double turn = between(-7, 7) * age + piece;
    cairo_save(cairo);
    cairo_translate(cairo, x + 2 * size * std::sin(turn / 2),
                    (age - delay) / fall * (height + 2 * size) - size);
    cairo_rotate(cairo, turn);
    const double breadth = size * (0.4 + 0.3 * std::cos(turn));  // it tumbles
    cairo_rectangle(cairo, -size / 2, -breadth / 2, size, breadth);
    gdk_cairo_set_source_rgba(cairo, &kColors[piece % kColors.size()]);
    cairo_fill(cairo);
    cairo_restore(cairo);
  }
  return GDK_EVENT_PROPAGATE;
}

}  // namespace

void throw_confetti(GtkWidget* widget) {
  auto* shower = new Shower;
  shower->painter = g_signal_connect_after(widget, "draw", G_CALLBACK(draw), shower);
  gtk_widget_add_tick_callback(
      widget,
      [](GtkWidget* over, GdkFrameClock*, gpointer data) -> gboolean {
        gtk_widget_queue_draw(over);
        const Shower& falling = *static_cast<Shower*>(data);
        if (falling.age() < kDuration) return G_SOURCE_CONTINUE;
        g_signal_handler_disconnect(over, falling.painter);
        return G_SOURCE_REMOVE;
      },
      shower, [](gpointer data) { delete static_cast<Shower*>(data); });
}

}  // namespace mazesolve::kiosk
