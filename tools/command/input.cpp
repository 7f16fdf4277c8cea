#include "command/input.hpp"

#include <fcntl.h>
#include <gio/gio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "command/fault.hpp"
#include "command/output_file.hpp"
#include "common/cameras.hpp"

namespace mazesolve::command {
namespace {

std::string media_type_of(const Input& input) {
  constexpr std::size_t kSniffedBytes = 4096;  // as many as GIO reads to tell a type
  std::array<guchar, kSniffedBytes> head{};
  const int file = open(input.path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw Fault(input.name, g_strerror(errno));
  const ssize_t size = read(file, head.data(), head.size());
  const int error = errno;
  close(file);
  if (size < 0) throw Fault(input.name, g_strerror(error));
  if (size == 0) throw Fault(input.name, "the file is empty");
  g_autofree gchar* type = g_content_type_guess(nullptr, head.data(), size, nullptr);
  return type;
}

}  // namespace

std::string local_path(const std::string& name) {
  if (name.find("://") == std::string::npos) return name;
  g_autofree gchar* path = g_filename_from_uri(name.c_str(), nullptr, nullptr);
  return path != nullptr ? path : "";
}

Input identify(const std::string& name) {
  Input input{.kind = Input::Kind::kVideo, .name = name, .path = {}, .uri = name};
  if (name.starts_with("/dev/video") || name.starts_with("/dev/v4l/") ||
      (is_camera_id(name) && access(name.c_str(), F_OK) != 0)) {
    input.kind = Input::Kind::kCamera;
    return input;
  }
  const std::string path = local_path(name);
  if (path.empty() && !name.empty()) return input;

  struct stat status{};
  if (stat(path.c_str(), &status) != 0) throw Fault(name, g_strerror(errno));
  g_autofree gchar* absolute = realpath(path.c_str(), nullptr);
  g_autofree gchar* uri = g_filename_to_uri(absolute ? absolute : path.c_str(), nullptr, nullptr);
  if (uri != nullptr) input.uri = uri;
  if (S_ISCHR(status.st_mode)) {
    input.kind = Input::Kind::kCamera;
  } else if (!S_ISFIFO(status.st_mode)) {
    input.path = path;
    const std::string type = media_type_of(input);
    input.is_pdf = type == "application/pdf";
    if (input.is_pdf || type.starts_with("image/")) {
      input.kind = Input::Kind::kPicture;
    } else if (ending_of(path) == ".pdf") {
      throw Fault(name, "it is " + type + ", and not a PDF");
    }
  }
  return input;
}

}  // namespace mazesolve::command
