#include "kiosk/key_file.hpp"

#include <glib.h>

#include <algorithm>
#include <format>
#include <ranges>
#include <string_view>

#include "command/fault.hpp"

namespace mazesolve::kiosk {
namespace {

using command::Fault;

constexpr std::uintmax_t kMostBytes = 1 << 20;

std::string trimmed(std::string_view text) {
  std::string copy(text);
  return g_strstrip(copy.data());
}

std::string unquoted(const std::string& value) {
  const bool quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
  return quoted ? value.substr(1, value.size() - 2) : value;
}

/// Without the byte-order mark that some editors write.
std::string read_text(const std::filesystem::path& file) {
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(file, fault);
  if (fault) throw Fault(file, fault.message());
  if (size > kMostBytes) throw Fault(file, "it is over a megabyte, and so no key file");
  g_autofree gchar* bytes = nullptr;
  gsize length = 0;
  g_autoptr(GError) error = nullptr;
  if (!g_file_get_contents(file.c_str(), &bytes, &length, &error)) {
    throw Fault(file, error->message);
  }
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  const std::string_view text(bytes, length);
  return std::string(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
}

std::string group_in(const std::string& line, const std::vector<std::string>& groups,
                     const std::string& place) {
  std::string choices;
  for (const std::string& group : groups) {
    if (line == "[" + group + "]") return group;
    choices += (choices.empty() ? "[" : " and [") + group + "]";
  }
  throw Fault(place, "there is no group " + line + "; the groups are " + choices);
}

}  // namespace

std::vector<Entry> read_key_file(const std::filesystem::path& file,
                                 const std::vector<std::string>& groups) {
  std::vector<Entry> entries;
  std::string group;
  const std::string text = read_text(file);
  for (const auto& [index, bytes] : text | std::views::split('\n') | std::views::enumerate) {
    const std::string place = std::format("{}:{}", file.string(), index + 1);
    if (!g_utf8_validate_len(bytes.data(), bytes.size(), nullptr)) {
      throw Fault(place, "this is not UTF-8; save the file in that encoding");
    }
    const std::string line = trimmed(std::string_view(bytes));
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    if (line.starts_with('[')) {
      group = group_in(line, groups, place);
      continue;
    }
    const std::size_t equals = line.find('=');
    if (equals == 0 || equals == std::string::npos) throw Fault(place, "expected 'key = value'");
    if (group.empty()) throw Fault(place, "expected a group first, such as [" + groups[0] + "]");
    const std::string key = trimmed(line.substr(0, equals));
    const auto earlier = std::ranges::find_if(
        entries, [&](const Entry& entry) { return entry.group == group && entry.key == key; });
    if (earlier != entries.end()) throw Fault(place, key + " is already set at " + earlier->place);
    entries.push_back({group, key, unquoted(trimmed(line.substr(equals + 1))), place});
  }
  return entries;
}

}  // namespace mazesolve::kiosk
