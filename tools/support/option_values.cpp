#include "support/option_values.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>

#include "mazesolve/image.hpp"

namespace mazesolve {
namespace {

bool parse_int(std::string_view text, int& value) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end;
}

/// `form` is three characters, with the separator in the middle.
std::pair<int, int> parse_pair(std::string_view option, std::string_view text,
                               std::string_view form) {
  const std::size_t separator = text.find(form[1]);
  std::pair<int, int> values;
  if (separator == std::string_view::npos || !parse_int(text.substr(0, separator), values.first) ||
      !parse_int(text.substr(separator + 1), values.second)) {
    throw std::runtime_error(std::string(option) + " takes " + std::string(form) +
                             " in whole pixels, not '" + std::string(text) + "'");
  }
  return values;
}

}  // namespace

std::pair<int, int> parse_point(std::string_view option, std::string_view text) {
  return parse_pair(option, text, "X,Y");
}

FrameSize parse_size(std::string_view option, std::string_view text) {
  const auto [width, height] = parse_pair(option, text, "WxH");
  check_size({width, height});
  return {width, height};
}

void check_size(FrameSize size) {
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  if (shorter >= kMinFrameSide && longer <= kMaxFrameSide) return;
  throw std::runtime_error(std::to_string(size.width) + "x" + std::to_string(size.height) +
                           " is outside the limit of " + std::to_string(kMinFrameSide) + " to " +
                           std::to_string(kMaxFrameSide) + " pixels a side");
}

}  // namespace mazesolve
