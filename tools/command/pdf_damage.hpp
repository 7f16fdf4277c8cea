// Finds the damage that Poppler passes over: what it makes of such a file may be another maze.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace mazesolve::command {

[[nodiscard]] bool lacks_its_end(std::string_view pdf);

/// Where the compressed drawings begin that do not inflate, or fail their checksum. `mapped` is an
/// unchanged mapping of the file, whose pages are let go once they are read.
std::vector<std::size_t> corrupt_streams(std::span<char> mapped);

}  // namespace mazesolve::command
