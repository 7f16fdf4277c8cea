// Reads the values that the programs' options share.
#pragma once

#include <string_view>
#include <utility>

namespace mazesolve {

struct FrameSize {
  int width = 0;
  int height = 0;
};

// Both throw std::runtime_error, with what was expected of `option`.

/// "X,Y"
std::pair<int, int> parse_point(std::string_view option, std::string_view text);
/// "WxH", within the solver's limits.
FrameSize parse_size(std::string_view option, std::string_view text);

/// Throws std::runtime_error unless the solver takes frames of this size.
void check_size(FrameSize size);

}  // namespace mazesolve
