#include "command/report.hpp"

#include <json-glib/json-glib.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>

#include "command/fault.hpp"

namespace mazesolve::command {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{250};  // slow enough to read

void add_value(JsonBuilder* json, const GValue* value) {
  if (GST_VALUE_HOLDS_ARRAY(value)) {
    json_builder_begin_array(json);
    for (guint i = 0; i < gst_value_array_get_size(value); ++i) {
      add_value(json, gst_value_array_get_value(value, i));
    }
    json_builder_end_array(json);
  } else if (G_VALUE_HOLDS_STRING(value)) {
    json_builder_add_string_value(json, g_value_get_string(value));
  } else if (G_VALUE_HOLDS_BOOLEAN(value)) {
    json_builder_add_boolean_value(json, g_value_get_boolean(value));
  } else if (G_VALUE_HOLDS_DOUBLE(value) && std::isfinite(g_value_get_double(value))) {
    json_builder_add_double_value(json, g_value_get_double(value));
  } else if (G_VALUE_HOLDS_INT(value)) {
    json_builder_add_int_value(json, g_value_get_int(value));
  } else if (G_VALUE_HOLDS_UINT(value)) {
    json_builder_add_int_value(json, g_value_get_uint(value));
  } else if (G_VALUE_HOLDS_UINT64(value) && GST_CLOCK_TIME_IS_VALID(g_value_get_uint64(value))) {
    json_builder_add_int_value(json, static_cast<gint64>(g_value_get_uint64(value)));
  } else {
    json_builder_add_null_value(json);
  }
}

gboolean add_field(GQuark name, const GValue* value, gpointer builder) {
  auto* json = static_cast<JsonBuilder*>(builder);
  json_builder_set_member_name(json, g_quark_to_string(name));
  add_value(json, value);
  return TRUE;
}

}  // namespace

void complain(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char c) { return g_ascii_iscntrl(c); }, ' ');
  std::fprintf(stderr, "mazesolve: %s\n", text.c_str());
}

bool print_line(const std::string& text) {
  if (std::puts(text.c_str()) >= 0 && std::fflush(stdout) == 0) return true;
  if (errno == EPIPE) return false;
  throw Fault("standard output", g_strerror(errno));
}

std::string to_json(const GstStructure* fields) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  json_builder_begin_object(json);
  gst_structure_foreach(fields, add_field, json);
  json_builder_end_object(json);
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree gchar* text = json_to_string(root, FALSE);
  return text;
}

std::string summary(const Camera& camera) {
  const GstStructure* mode = gst_caps_get_structure(camera.best_mode.get(), 0);
  int width = 0;
  int height = 0;
  gst_structure_get(mode, "width", G_TYPE_INT, &width, "height", G_TYPE_INT, &height, nullptr);
  const char* format = gst_structure_has_name(mode, "image/jpeg")
                           ? "MJPEG"
                           : gst_structure_get_string(mode, "format");
  const std::string path = camera.path.empty() ? "" : " (" + camera.path + ")";
  g_autofree gchar* line =
      g_strdup_printf("%s  %s%s, %dx%d %s", camera.id.c_str(), camera.name.c_str(), path.c_str(),
                      width, height, format != nullptr ? format : "raw");
  return line;
}

std::string summary(const Tally& tally) {
  if (tally.solved == 0) return tally.hint.empty() ? "no maze found" : "not solved. " + tally.hint;
  if (tally.frames == 1) return "solved";
  return "solved in " + std::to_string(tally.solved) + " of " + std::to_string(tally.frames) +
         " frames";
}

void Progress::show(const Tally& tally, std::optional<double> length) {
  if (Clock::now() < due_ || !isatty(STDERR_FILENO)) return;
  due_ = Clock::now() + kProgressInterval;
  clear();
  if (length) std::fprintf(stderr, "%3.0f%%  ", 100 * std::min(1.0, tally.seconds / *length));
  const auto seconds = static_cast<long>(tally.seconds);
  std::fprintf(stderr, "%ld:%02ld  %ld frames  %s", seconds / 60, seconds % 60, tally.frames,
               tally.state.c_str());
  shown_ = true;
}

void Progress::clear() {
  if (shown_) std::fputs("\r\033[K", stderr);
  shown_ = false;
}

}  // namespace mazesolve::command
