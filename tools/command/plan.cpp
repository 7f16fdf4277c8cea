#include "command/plan.hpp"

#include <filesystem>
#include <map>

#include "command/fault.hpp"
#include "command/map_files.hpp"
#include "command/output_file.hpp"

namespace mazesolve::command {
namespace {

constexpr double kPictureVideoSeconds = 5;  // long enough to watch a search

bool has_display() {
  const auto is_set = [](const char* name) { return g_getenv(name) && *g_getenv(name) != '\0'; };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

void spare_input(const Input& input, const std::string& name) {
  std::error_code absent;
  if (std::filesystem::equivalent(input.path, name, absent)) {
    throw Fault(name, "this is the input, and is never overwritten");
  }
}

void choose_output(const std::string& name, Plan& plan) {
  const std::map<std::string, std::string> picture_formats = {
      {".png", "png"},  {".jpg", "jpeg"},  {".jpeg", "jpeg"}, {".webp", "webp"},
      {".tif", "tiff"}, {".tiff", "tiff"}, {".bmp", "bmp"}};
  spare_input(plan.input, name);
  const std::string ending = ending_of(name);
  plan.container = container_for(ending);
  if (picture_formats.contains(ending)) {
    plan.picture_format = picture_formats.at(ending);
  } else if (plan.container == nullptr) {
    throw Fault(name, "the name must end in .png, .jpg, .webp, .tif, .bmp, .mp4, .mkv or .webm");
  }
}

}  // namespace

Plan make_plan(const Options& options) {
  Plan plan;
  plan.input = identify(options.input);
  if (options.output) choose_output(*options.output, plan);
  if (options.map) {
    spare_input(plan.input, *options.map);
    spare_input(plan.input, map_image_name(*options.map));
    check_map_name(*options.map);
  }

  const bool writes = options.output || options.map;
  const bool window_helps = !options.json && (!writes || plan.input.kind == Input::Kind::kCamera);
  plan.window = options.window.value_or(window_helps && has_display());
  if (plan.window && !has_display()) throw Fault("--window", "there is no display");

  plan.duration = options.duration;
  if (plan.input.kind == Input::Kind::kPicture) {
    plan.single_frame = !plan.window && plan.container == nullptr;
    plan.needs_other_plugins = !plan.single_frame || options.size || options.mirror;
    if (plan.container && !plan.duration) plan.duration = kPictureVideoSeconds;
  }
  return plan;
}

}  // namespace mazesolve::command
