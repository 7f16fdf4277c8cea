#include "monkey.hpp"

#include <gst/video/navigation.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/owned.hpp"

namespace mazesolve::test {

void Monkey::act() {
  switch (random_.uniform(0, 4)) {
    case 0:
      return emit_signal();
    case 1:
      return use_pointer();
    default:
      return set_property();
  }
}

double Monkey::number(double usual, double least, double most) {
  const double extremes[] = {least, most, -1, 0, usual, 1e5};
  const double value =
      random_.uniform(0, 4) == 0 ? extremes[random_.uniform(0, 6)] : random_.uniform(0.0, usual);
  return std::clamp(value, least, most);
}

void Monkey::set_property() {
  guint count = 0;
  GParamSpec** all = g_object_class_list_properties(G_OBJECT_GET_CLASS(element_), &count);
  GParamSpec* spec = all[random_.uniform(0, static_cast<int>(count))];
  g_free(all);
  if (spec->owner_type != G_OBJECT_TYPE(element_)) return;

  GValue value = G_VALUE_INIT;
  g_value_init(&value, spec->value_type);
  if (random_.uniform(0, 2) == 0) {  // else most combinations would be senseless, and do nothing
    g_param_value_set_default(spec, &value);
  } else if (G_IS_PARAM_SPEC_BOOLEAN(spec)) {
    g_value_set_boolean(&value, !G_PARAM_SPEC_BOOLEAN(spec)->default_value);
  } else if (G_IS_PARAM_SPEC_ENUM(spec)) {
    g_value_set_enum(&value, random_.uniform(0, G_PARAM_SPEC_ENUM(spec)->enum_class->maximum + 1));
  } else if (G_IS_PARAM_SPEC_UINT(spec)) {
    g_value_set_uint(&value, random_.next());
  } else if (G_IS_PARAM_SPEC_INT(spec)) {
    const GParamSpecInt* range = G_PARAM_SPEC_INT(spec);
    g_value_set_int(&value, static_cast<int>(number(50, range->minimum, range->maximum)));
  } else if (G_IS_PARAM_SPEC_DOUBLE(spec)) {
    const GParamSpecDouble* range = G_PARAM_SPEC_DOUBLE(spec);
    g_value_set_double(&value, number(std::min(range->maximum, 9.0), 0, range->maximum));
  } else if (G_IS_PARAM_SPEC_STRING(spec)) {
    g_value_set_static_string(&value, "no such file");
  } else {
    fill_array(&value, GST_PARAM_SPEC_ARRAY_LIST(spec)->element_spec->value_type);
  }
  g_object_set_property(G_OBJECT(element_), spec->name, &value);
  g_value_reset(&value);
  g_object_get_property(G_OBJECT(element_), spec->name, &value);
  g_value_unset(&value);
}

void Monkey::fill_array(GValue* array, GType type) {
  const int length = random_.uniform(0, 4) == 0 ? random_.uniform(0, 5) : 2;
  for (int i = 0; i < length; ++i) {
    GValue item = G_VALUE_INIT;
    g_value_init(&item, type);
    if (type == G_TYPE_INT) {
      g_value_set_int(&item, coordinate(i == 0 ? frame_.width : frame_.height));
    } else {
      g_value_set_double(&item, number(1, -G_MAXFLOAT, G_MAXFLOAT));
    }
    gst_value_array_append_and_take_value(array, &item);
  }
}

void Monkey::emit_signal() {
  const char* names[] = {"add-wall",       "add-wall", "erase-wall", "erase-wall", "step",
                         "restart-search", "reset",    "trace",      "clear-trail"};
  const char* name = names[random_.uniform(0, 9)];
  int ends[4];
  for (int i = 0; i < 4; ++i) ends[i] = coordinate(i % 2 == 0 ? frame_.width : frame_.height);
  if (g_str_has_suffix(name, "-wall") || g_str_equal(name, "trace")) {
    g_signal_emit_by_name(element_, name, ends[0], ends[1], ends[2], ends[3]);
  } else {
    g_signal_emit_by_name(element_, name);
  }
}

void Monkey::use_pointer() {
  const double x = random_.uniform(0, 30) == 0 ? NAN : number(frame_.width, -1e300, 1e300);
  const double y = number(frame_.height, -1e300, 1e300);
  const int finger = random_.uniform(0, 3);
  const std::vector<GstEvent*> events = {gst_navigation_event_new_mouse_button_press(1, x, y, {}),
                                         gst_navigation_event_new_mouse_move(x, y, {}),
                                         gst_navigation_event_new_mouse_button_release(1, x, y, {}),
                                         gst_navigation_event_new_touch_down(finger, x, y, 1, {}),
                                         gst_navigation_event_new_touch_motion(finger, x, y, 1, {}),
                                         gst_navigation_event_new_touch_up(finger, x, y, {}),
                                         gst_navigation_event_new_touch_cancel({}),
                                         gst_navigation_event_new_key_press("a", {})};
  const Owned<GstPad> pad(gst_element_get_static_pad(element_, "src"));
  GstEvent* chosen = events[random_.uniform(0, static_cast<int>(events.size()))];
  gst_pad_send_event(pad.get(), gst_event_ref(chosen));
  for (GstEvent* event : events) gst_event_unref(event);
}

}  // namespace mazesolve::test
