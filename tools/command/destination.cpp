#include "command/destination.hpp"

#include <glib.h>
#include <sys/stat.h>

#include <filesystem>
#include <format>

#include "command/answers.hpp"
#include "command/fault.hpp"
#include "command/map_files.hpp"
#include "command/output_file.hpp"
#include "command/plan.hpp"

namespace mazesolve::command {
namespace {

namespace fs = std::filesystem;

std::optional<std::pair<dev_t, ino_t>> identity_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

bool has_content(const std::string& name) {
  std::error_code absent;
  return fs::is_regular_file(name, absent) && fs::file_size(name, absent) > 0;
}

/// The input's own, where that can be written.
std::string ending_for(const Input& input) {
  if (input.is_pdf) return ".pdf";
  std::string own = ending_of(input.path);
  if (input.kind == Input::Kind::kPicture) return picture_format_for(own) ? own : ".png";
  return container_for(own) != nullptr ? own : ".mp4";
}

}  // namespace

Destination::Destination(const Options& options) : options_(options) {
  for (const std::string& name : options.inputs) {
    if (const auto identity = identity_of(local_path(name))) inputs_.insert(*identity);
  }
  if (options.map) {
    spare_inputs(*options.map);
    spare_inputs(map_image_name(*options.map));
    check_map_name(*options.map);
  }
  if (!options.output) return;

  const std::string& name = *options.output;
  std::error_code absent;
  is_folder_ = !name.empty() && (fs::is_directory(name, absent) || ending_of(name).empty());
  if (is_folder_) return;
  spare_inputs(name);
  const std::string ending = ending_of(name);
  if (!is_pdf() && !picture_format_for(ending) && container_for(ending) == nullptr) {
    throw Fault(name,
                "the name must end in .png, .jpg, .webp, .tif, .bmp, .mp4, .mkv, .webm or .pdf, or "
                "in / for a folder");
  }
  if (!is_pdf() && options.inputs.size() > 1) {
    throw Fault(name, "with several inputs, -o must be a folder or a .pdf");
  }
  // As when the shell turns `-o *.pdf` into a list of worksheets.
  if (is_pdf() && !options.overwrite && has_content(name) && !holds_answers(name)) {
    throw Fault(name, "it exists, and is not an earlier file of answers; --overwrite replaces it");
  }
}

bool Destination::is_pdf() const {
  return options_.output && !is_folder_ && ending_of(*options_.output) == ".pdf";
}

std::optional<std::string> Destination::output_for(const Input& input) {
  if (!is_folder_) return options_.output;
  if (input.is_live()) throw Fault(input.name, "it is no file, so -o must name its output");
  std::string name = name_in_folder(input);
  spare_inputs(name);
  if (!options_.overwrite && has_content(name)) {
    throw Fault(name, "it exists; --overwrite replaces it");
  }
  return name;
}

void Destination::prepare() const {
  if (!is_folder_) return;
  std::error_code error;
  fs::create_directories(*options_.output, error);
  if (error) throw Fault(*options_.output, error.message());
}

std::string Destination::name_in_folder(const Input& input) {
  const std::string stem = fs::path(input.path).stem().string() + "-solved";
  for (int number = 1;; ++number) {
    const std::string name =
        (number == 1 ? stem : std::format("{}-{}", stem, number)) + ending_for(input);
    g_autofree gchar* lower = g_ascii_strdown(name.c_str(), -1);
    if (taken_.insert(lower).second) return fs::path(*options_.output) / name;
  }
}

void Destination::spare_inputs(const std::string& name) const {
  const auto identity = identity_of(name);
  if (identity && inputs_.contains(*identity)) {
    throw Fault(name, "this is the input, and is never overwritten");
  }
}

}  // namespace mazesolve::command
