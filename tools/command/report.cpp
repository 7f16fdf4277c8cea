#include "command/report.hpp"

#include <json-glib/json-glib.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <format>

#include "command/fault.hpp"

namespace mazesolve::command {
namespace {

constexpr std::chrono::seconds kProgressDelay{1};
constexpr std::chrono::milliseconds kProgressInterval{250};  // slow enough to read

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char c) { return g_ascii_iscntrl(c); }, ' ');
  return text;
}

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

void complain(const std::string& text) {
  std::fprintf(stderr, "mazesolve: %s\n", printable(text).c_str());
}

bool print_line(const std::string& text) {
  if (std::puts(text.c_str()) >= 0 && std::fflush(stdout) == 0) return true;
  if (errno == EPIPE) return false;
  throw Fault("standard output", g_strerror(errno));
}

std::string to_json(const GstStructure* fields, const std::string& file, std::optional<int> page) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  json_builder_begin_object(json);
  g_autofree gchar* name = g_utf8_make_valid(file.c_str(), -1);
  json_builder_add_string_value(json_builder_set_member_name(json, "file"), name);
  if (page) json_builder_add_int_value(json_builder_set_member_name(json, "page"), *page);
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

std::string summary(const Result& result) {
  Tally tally;
  tally.frames = 1;
  tally.solved = result.state == State::kSolved ? 1 : 0;
  tally.hint = hint(result.reason);
  return summary(tally);
}

void Progress::show(const Tally& tally, std::optional<double> length) {
  const auto seconds = static_cast<long>(tally.seconds);
  show(length.transform([&](double whole) { return tally.seconds / whole; }),
       std::format("{}:{:02}  {} frames  {}", seconds / 60, seconds % 60, tally.frames,
                   tally.state));
}

void Progress::show(std::optional<double> done, const std::string& text) {
  const Clock::time_point now = Clock::now();
  if (now < began_ + kProgressDelay || (shown_ && now < due_) || !isatty(STDERR_FILENO)) return;
  due_ = now + kProgressInterval;
  clear();
  const std::string share = done ? std::format("{:3.0f}%  ", 100 * std::min(1.0, *done)) : "";
  // The terminal is told not to wrap it, or `clear` would miss a part.
  std::fprintf(stderr, "\033[?7l%s%s\033[?7h", share.c_str(), printable(text).c_str());
  shown_ = true;
}

void Progress::clear() {
  if (shown_) std::fputs("\r\033[K", stderr);
  shown_ = false;
}

}  // namespace mazesolve::command
