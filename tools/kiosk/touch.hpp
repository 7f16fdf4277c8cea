// Makes a finger on the video land where it is.
#pragma once

#include <gst/gst.h>
#include <gtk/gtk.h>

namespace mazesolve::kiosk {

/// `gtksink` converts a position from its widget's pixels to the frame's, but for a touch the
/// widget has done so already. This hands the sink each touch unconverted, as the widget does a
/// click.
void forward_touches(GtkWidget* widget, GstElement* gtksink);

}  // namespace mazesolve::kiosk
