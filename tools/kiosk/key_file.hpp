// Reads a file of `key = value` lines in `[groups]`. GKeyFile would not say which line is wrong.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mazesolve::kiosk {

struct Entry {
  std::string group, key, value;
  std::string place;  ///< "FILE:LINE", for a message about it
};

/// In the file's order. Throws std::runtime_error, whose text begins with the place, for a line
/// that makes no sense, a group that is not among `groups` or a key that is given twice.
std::vector<Entry> read_key_file(const std::filesystem::path& file,
                                 const std::vector<std::string>& groups);

}  // namespace mazesolve::kiosk
