#include "command/map_files.hpp"

#include <glib.h>
#include <yaml-cpp/yaml.h>

#include <cmath>
#include <filesystem>
#include <utility>
#include <vector>

#include "command/fault.hpp"
#include "command/report.hpp"

namespace mazesolve::command {
namespace {

namespace fs = std::filesystem;

/// Whether the file `name` is a map whose image is `image`.
bool describes(const fs::path& name, const fs::path& image) {
  std::error_code absent;
  if (!fs::is_regular_file(name, absent)) return false;
  try {
    const auto named = YAML::LoadFile(name)["image"].as<std::string>();
    return fs::equivalent(name.parent_path() / named, image, absent);
  } catch (const YAML::Exception&) {
    return false;
  }
}

std::string as_pgm(const WallMap& map) {
  return "P5\n" + std::to_string(map.width) + " " + std::to_string(map.height) + "\n255\n" +
         std::string(map.pixels.begin(), map.pixels.end());
}

/// Without the rounding error that would write 0 as -1e-18.
double tidy(double metres) {
  return std::abs(metres) < 1e-9 ? 0 : metres;
}

/// ROS has y upward, so the sheet's (x, y) is its (x, -y). Its origin is the image's lowest corner.
std::string as_yaml(const WallMap& map, double unit, const std::string& image) {
  constexpr int kDigits = 9;
  // ROS's usual ones, as darkness from 0 to 1. `WallMap::kOutside` lies between them.
  constexpr double kOccupied = 0.65;
  constexpr double kFree = 0.196;
  const double left = map.origin.x - map.resolution / 2;
  const double bottom = map.origin.y + (map.height - 0.5) * map.resolution;
  YAML::Emitter yaml;
  yaml.SetDoublePrecision(kDigits);
  yaml << YAML::BeginMap;
  yaml << "image" << YAML::DoubleQuoted << image;
  yaml << "resolution" << map.resolution * unit;
  yaml << "origin" << YAML::Flow << std::vector{tidy(left * unit), tidy(-bottom * unit), 0.0};
  yaml << "negate" << 0;
  yaml << "occupied_thresh" << kOccupied;
  yaml << "free_thresh" << kFree;
  yaml << YAML::EndMap;
  return std::string(yaml.c_str()) + "\n";
}

}  // namespace

std::string map_image_name(const std::string& name) {
  return fs::path(name).replace_extension(".pgm");
}

void check_map_name(const std::string& name) {
  const std::string ending = ending_of(name);
  if (ending != ".yaml" && ending != ".yml") throw Fault(name, "a map's name must end in .yaml");
  if (!g_utf8_validate(fs::path(name).filename().c_str(), -1, nullptr)) {
    throw Fault(name, "a map's name must be UTF-8, as YAML is");
  }
  const std::string image = map_image_name(name);
  std::error_code absent;
  if (fs::exists(image, absent) && !fs::is_empty(image, absent) && !describes(name, image)) {
    throw Fault(image, "the map's image would replace this file; move it or choose another name");
  }
}

MapFiles::MapFiles(const std::string& name)
    : name_(name), image_name_(map_image_name(name)), description_(name), image_(image_name_) {}

void MapFiles::save(std::shared_ptr<const Scene> scene, bool in_millimetres) {
  Result result;
  result.scene = std::move(scene);
  const std::optional<WallMap> map = wall_map(result);
  if (!map) return complain(name_ + ": not written, as no maze was seen clearly");
  image_.write(as_pgm(*map));
  description_.write(as_yaml(*map, in_millimetres ? 0.001 : 1, fs::path(image_name_).filename()));
  image_.commit();
  description_.commit();
  if (!in_millimetres) {
    complain(name_ +
             ": the maze's longer side is taken as 1 m; --set maze-size='<W,H>' gives it in mm");
  }
}

}  // namespace mazesolve::command
