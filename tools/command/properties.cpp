#include "command/properties.hpp"

#include <pango/pango.h>

#include <format>

#include "command/fault.hpp"
#include "mazesolve/calibration.hpp"

namespace mazesolve::command {
namespace {

bool try_to_set(GstElement* element, GParamSpec* property, const std::string& text) {
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_init(&value, property->value_type);
  if (!gst_value_deserialize_with_pspec(&value, text.c_str(), property) ||
      g_param_value_validate(property, &value)) {
    return false;
  }
  g_object_set_property(G_OBJECT(element), property->name, &value);
  // The element itself turns down some values, such as a point of three numbers.
  g_auto(GValue) taken = G_VALUE_INIT;
  g_object_get_property(G_OBJECT(element), property->name, &taken);
  return gst_value_compare(&value, &taken) == GST_VALUE_EQUAL;
}

/// A colour's name, #rrggbb or #rrggbbaa as the ARGB number; any other text as it is.
std::string as_argb(const std::string& text) {
  PangoColor color;
  guint16 alpha = 0;
  if (!pango_color_parse_with_alpha(&color, &alpha, text.c_str())) return text;
  guint32 argb = 0;
  for (const guint16 channel : {alpha, color.red, color.green, color.blue})
    argb = argb << 8 | channel >> 8;
  return std::to_string(argb);
}

}  // namespace

void set_property(GstElement* element, const std::string& name, const std::string& text,
                  const std::string& subject) {
  GParamSpec* property = g_object_class_find_property(G_OBJECT_GET_CLASS(element), name.c_str());
  if (property == nullptr || property->owner_type != G_OBJECT_TYPE(element)) {
    throw Fault(subject, "no such property; see 'gst-inspect-1.0 mazesolve'");
  }
  if (g_str_equal(property->name, "calibration")) {
    if (!text.empty()) read_calibration(text);  // a fault ends the command before it begins
    g_object_set(element, property->name, text.c_str(), nullptr);
    return;
  }
  const bool is_color = g_str_equal(property->name, "path-color");
  if (!try_to_set(element, property, is_color ? as_argb(text) : text)) {
    throw Fault(subject, "not a value that it takes; see 'gst-inspect-1.0 mazesolve'");
  }
}

void set_properties(GstElement* element, const Options& options) {
  for (const auto& [name, value] : options.properties) {
    set_property(element, name, value, std::format("--set {}={}", name, value));
  }
}

}  // namespace mazesolve::command
