#include "kiosk/touch.hpp"

#include <gst/video/navigation.h>

#include <cmath>

namespace mazesolve::kiosk {
namespace {

GstEvent* navigation_for(const GdkEventTouch& touch) {
  const guint id = GPOINTER_TO_UINT(touch.sequence);
  switch (touch.type) {
    case GDK_TOUCH_BEGIN:
      return gst_navigation_event_new_touch_down(id, touch.x, touch.y, NAN, {});
    case GDK_TOUCH_UPDATE:
      return gst_navigation_event_new_touch_motion(id, touch.x, touch.y, NAN, {});
    case GDK_TOUCH_END:
      return gst_navigation_event_new_touch_up(id, touch.x, touch.y, {});
    default:
      return gst_navigation_event_new_touch_cancel({});
  }
}

gboolean on_touch(GtkWidget* /*widget*/, GdkEventTouch* touch, GstNavigation* sink) {
  gst_navigation_send_event_simple(sink, navigation_for(*touch));
  return GDK_EVENT_STOP;
}

}  // namespace

void forward_touches(GtkWidget* widget, GstElement* gtksink) {
  g_signal_connect_object(widget, "touch-event", G_CALLBACK(on_touch), gtksink, {});
}

}  // namespace mazesolve::kiosk
