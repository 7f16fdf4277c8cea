// What the key file and the options set. See docs/kiosk.md.
#pragma once

#include <gst/gst.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "command/input.hpp"
#include "command/options.hpp"
#include "kiosk/controls.hpp"
#include "kiosk/key_file.hpp"
#include "support/option_values.hpp"

namespace mazesolve::kiosk {

/// Where visitors' own mazes are seen. The kiosk calls it the camera, whatever it is.
struct CameraConfig {
  enum class Kind { kInput, kSimulated, kNone };

  Kind kind = Kind::kInput;
  command::Input input = command::identify("camera");
  std::optional<FrameSize> size;
  bool mirror = false;

  /// For opening `input` as the command does. Of a PDF it takes the first page.
  [[nodiscard]] command::Options options() const;
};

struct Config {
  std::optional<std::string> title;
  std::filesystem::path logo, style;  ///< empty for the kiosk's own
  std::filesystem::path snapshots;    ///< a folder; empty if none may be taken
  CameraConfig camera;
  std::optional<Controls> controls;
  int idle = 90;           ///< seconds without a sign of the visitor, who may be solving by eye
  int demonstration = 20;  ///< seconds with no maze and no touch before it plays; 0 for never
  int cells = 7;           ///< corridors across the first maze on the screen
  std::vector<Entry> properties;  ///< of the element

  [[nodiscard]] bool has_camera() const { return camera.kind != CameraConfig::Kind::kNone; }
  /// Those that were asked for and can work.
  [[nodiscard]] Controls shown_controls() const;
};

/// Tries every value and every file that is named, and puts the language into effect. Needs
/// GStreamer, but no display. Throws std::runtime_error, whose text begins with the file and line.
Config read_config(const std::filesystem::path& file);

/// Sets the property of `solver` that `entry` names. Throws as `read_config` does.
void set_property(GstElement* solver, const Entry& entry);

}  // namespace mazesolve::kiosk
