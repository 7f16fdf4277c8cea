// The kiosk's video under a finger. An X server for tests has no touch screen, so the events are
// given to the widget.

#include <gst/video/navigation.h>

#include <vector>

#include "kiosk/feed.hpp"
#include "mazesolve/image.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

GstPadProbeReturn note_point(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer points) {
  GstEvent* event = GST_PAD_PROBE_INFO_EVENT(info);
  const GstNavigationEventType type = gst_navigation_event_get_type(event);
  Point point;
  if (type >= GST_NAVIGATION_EVENT_TOUCH_DOWN &&
      gst_navigation_event_get_coordinates(event, &point.x, &point.y)) {
    static_cast<std::vector<Point>*>(points)->push_back(point);
  }
  return GST_PAD_PROBE_OK;
}

void touch(GtkWidget* widget, GdkEventType type, Point point) {
  g_autoptr(GdkEvent) event = gdk_event_new(type);
  event->touch.window = GDK_WINDOW(g_object_ref(gtk_widget_get_window(widget)));
  event->touch.x = point.x;
  event->touch.y = point.y;
  gdk_event_set_device(
      event, gdk_seat_get_pointer(gdk_display_get_default_seat(gdk_display_get_default())));
  gtk_widget_event(widget, event);
}

START_TEST(a_touch_arrives_once_and_where_it_was_made) {
  gtk_init(nullptr, nullptr);
  gst_init(nullptr, nullptr);
  bool ready = false;
  Feed feed({.device = {}, .mode = {.size = FrameSize{320, 240}, .fps = {}}},
            {[&](bool present) { ready = present; }, [](const GstStructure*) {}});
  GtkWidget* window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_default_size(GTK_WINDOW(window), 800,
                              480);  // twice the size, and two margins of 80
  gtk_container_add(GTK_CONTAINER(window), feed.widget());
  gtk_widget_show_all(window);
  feed.start();
  while (!ready) gtk_main_iteration();

  std::vector<Point> points;
  g_autoptr(GstPad) pad = gst_element_get_static_pad(feed.solver(), "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, note_point, &points, nullptr);
  for (const GdkEventType type : {GDK_TOUCH_BEGIN, GDK_TOUCH_UPDATE, GDK_TOUCH_END}) {
    touch(feed.widget(), type, {480, 300});
  }
  feed.stop();
  ck_assert_uint_eq(points.size(), 3);
  for (const Point point : points) {
    ck_assert_double_eq_tol(point.x, 200, 1);
    ck_assert_double_eq_tol(point.y, 150, 1);
  }
}
END_TEST

}  // namespace
}  // namespace mazesolve::test

int main() {
  using mazesolve::test::a_touch_arrives_once_and_where_it_was_made;
  return mazesolve::test::run_suite("touch", {{a_touch_arrives_once_and_where_it_was_made}});
}
