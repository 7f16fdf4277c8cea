// What kind of thing the user named.
#pragma once

#include <string>

namespace mazesolve::command {

struct Input {
  enum class Kind { kPicture, kVideo, kCamera };

  Kind kind = Kind::kVideo;
  std::string name;  ///< as the user wrote it
  std::string path;  ///< of a regular file; empty for what may not be read a second time
  std::string uri;
  bool is_pdf = false;  ///< which is a picture with pages

  [[nodiscard]] bool is_live() const { return path.empty(); }
};

/// The file that `name` stands for, or nothing for a URI of another kind.
std::string local_path(const std::string& name);

/// Goes by a file's content, not by its name. Throws `Fault` if it is missing or empty.
Input identify(const std::string& name);

}  // namespace mazesolve::command
