// The celebration.
#pragma once

#include <gtk/gtk.h>

namespace mazesolve::kiosk {

/// Lets confetti fall over `widget` for a few seconds.
void throw_confetti(GtkWidget* widget);

}  // namespace mazesolve::kiosk
