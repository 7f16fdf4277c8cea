#include "command/plan.hpp"

#include <map>
#include <utility>

#include "command/fault.hpp"
#include "command/output_file.hpp"

namespace mazesolve::command {
namespace {

bool has_display() {
  const auto is_set = [](const char* name) { return g_getenv(name) && *g_getenv(name) != '\0'; };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

bool window_helps(const Options& options, const Input& input) {
  if (options.json || options.all || options.inputs.size() > 1 || input.is_pdf) return false;
  return !(options.output || options.map) || input.kind == Input::Kind::kCamera;
}

}  // namespace

std::optional<std::string> picture_format_for(const std::string& ending) {
  const std::map<std::string, std::string> formats = {
      {".png", "png"},  {".jpg", "jpeg"},  {".jpeg", "jpeg"}, {".webp", "webp"},
      {".tif", "tiff"}, {".tiff", "tiff"}, {".bmp", "bmp"}};
  return formats.contains(ending) ? std::optional(formats.at(ending)) : std::nullopt;
}

Plan make_plan(const Options& options, Input input, std::optional<std::string> output) {
  Plan plan;
  plan.input = std::move(input);
  plan.output = std::move(output);
  if (plan.output) {
    plan.container = container_for(ending_of(*plan.output));
    plan.picture_format = picture_format_for(ending_of(*plan.output));
  }
  plan.window = options.window.value_or(window_helps(options, plan.input) && has_display());
  if (plan.window && !has_display()) throw Fault("--window", "there is no display");

  const std::string& name = plan.input.name;
  if (options.inputs.size() > 1 && plan.input.kind == Input::Kind::kCamera) {
    throw Fault(name, "a camera must be the only input");
  }
  if (plan.is_still()) return plan;
  if (options.all) throw Fault(name, "--all is for pictures and PDFs, with no video or window");
  if (plan.writes_pdf()) throw Fault(name, "only pictures and PDFs go into a PDF, with no window");
  return plan;
}

}  // namespace mazesolve::command
