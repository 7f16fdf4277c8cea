#include "kiosk/config.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <map>
#include <ranges>
#include <stdexcept>
#include <tuple>

#include "command/document.hpp"
#include "command/fault.hpp"
#include "command/properties.hpp"
#include "common/cameras.hpp"
#include "common/owned.hpp"
#include "kiosk/language.hpp"
#include "kiosk/style.hpp"
#include "support/chain.hpp"

namespace mazesolve::kiosk {
namespace {

namespace fs = std::filesystem;

constexpr int kLongestWait = 24 * 60 * 60;  // seconds
constexpr int kFewestCells = 5;
constexpr int kMostCells = 30;  // a finger's width each, on a large screen

std::string listed(auto&& names) {
  std::string list;
  for (const auto& name : names) list += std::format("{}{}", list.empty() ? "" : ", ", name);
  return list;
}

int number(const std::string& text, int least, int most) {
  gint64 value = 0;
  if (!g_ascii_string_to_signed(text.c_str(), 10, least, most, &value, nullptr)) {
    throw std::runtime_error(
        std::format("expected a whole number from {} to {}, not '{}'", least, most, text));
  }
  return static_cast<int>(value);
}

bool truth(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  throw std::runtime_error("expected true or false, not '" + text + "'");
}

Controls controls_in(const std::string& text) {
  Controls controls;
  g_auto(GStrv) names = g_strsplit_set(text.c_str(), ",; \t", -1);
  for (GStrv name = names; *name != nullptr; ++name) {
    if (**name == '\0') continue;
    const auto* info = std::ranges::find(kControls, std::string_view(*name), &ControlInfo::name);
    if (info == kControls.end()) {
      throw std::runtime_error(
          std::format("there is no control '{}'; the controls are {}", *name,
                      listed(kControls | std::views::transform(&ControlInfo::name))));
    }
    controls.insert(info->control);
  }
  return controls;
}

void set_source(CameraConfig& camera, const std::string& text, const fs::path& folder) {
  if (text == "simulated") {
    camera.kind = CameraConfig::Kind::kSimulated;
  } else if (text == "none") {
    camera.kind = CameraConfig::Kind::kNone;
  } else if (is_camera_id(text)) {
    camera.input.name = text;
  } else {
    camera.input = command::identify(text.contains("://") ? text : (folder / text).string());
    if (camera.input.kind == command::Input::Kind::kPicture) {
      std::ignore = command::Document(camera.input, camera.options()).frame_of(1);
    } else if (text.contains("://")) {
      g_autofree gchar* scheme = gst_uri_get_protocol(text.c_str());
      if (scheme == nullptr || !gst_uri_protocol_is_supported(GST_URI_SRC, scheme)) {
        throw std::runtime_error("no GStreamer element that reads such a URI is installed");
      }
    }
  }
}

/// `folder` is the key file's, where relative paths begin.
void set_key(Config& config, const std::string& key, const std::string& text,
             const fs::path& folder) {
  const std::map<std::string_view, std::function<void()>> setters = {
      {"title", [&] { config.title = text; }},
      {"logo", [&] { check_logo(config.logo = folder / text); }},
      {"style", [&] { check_style(config.style = folder / text); }},
      {"language", [&] { speak(text); }},
      {"controls", [&] { config.controls = controls_in(text); }},
      {"source", [&] { set_source(config.camera, text, folder); }},
      {"size", [&] { config.camera.size = parse_size("it", text); }},
      {"mirror", [&] { config.camera.mirror = truth(text); }},
      {"snapshots", [&] { config.snapshots = folder / text; }},
      {"idle", [&] { config.idle = number(text, 1, kLongestWait); }},
      {"demonstration", [&] { config.demonstration = number(text, 0, kLongestWait); }},
      {"cells", [&] { config.cells = number(text, kFewestCells, kMostCells); }},
  };
  const auto setter = setters.find(key);
  if (setter == setters.end()) {
    throw std::runtime_error("no such key; the keys are " + listed(std::views::keys(setters)));
  }
  if (text.empty() && key != "title" && key != "controls") {
    throw std::runtime_error("it has no value");
  }
  setter->second();
}

}  // namespace

command::Options CameraConfig::options() const {
  command::Options options;
  options.size = size;
  options.mirror = mirror;
  if (input.is_pdf) options.pages = {1, 1};
  return options;
}

Controls Config::shown_controls() const {
  Controls shown = controls.value_or(kControls | std::views::transform(&ControlInfo::control) |
                                     std::ranges::to<Controls>());
  shown.insert(Control::kBack);
  if (snapshots.empty()) shown.erase(Control::kSnapshot);
  if (!has_camera() || !shown.contains(Control::kNewMaze)) shown.erase(Control::kCamera);
  if (!has_camera()) shown.erase(Control::kZoom);
  return shown;
}

Config read_config(const fs::path& file) {
  Config config;
  const Owned<GstElement> bin(GST_ELEMENT(gst_object_ref_sink(gst_bin_new(nullptr))));
  GstElement* trial = Chain(bin.get()).add("mazesolve");
  for (Entry& entry : read_key_file(file, {"kiosk", "mazesolve"})) {
    if (entry.group == "mazesolve") {
      if (entry.key == "calibration") entry.value = file.parent_path() / entry.value;
      set_property(trial, config.properties.emplace_back(entry));
      continue;
    }
    try {
      set_key(config, entry.key, entry.value, file.parent_path());
    } catch (const std::runtime_error& error) {
      throw command::Fault(entry.place + ": " + entry.key, error.what());
    }
  }
  return config;
}

void set_property(GstElement* solver, const Entry& entry) {
  const std::string subject = entry.place + ": " + entry.key;
  command::blaming(subject,
                   [&] { command::set_property(solver, entry.key, entry.value, subject); });
}

}  // namespace mazesolve::kiosk
