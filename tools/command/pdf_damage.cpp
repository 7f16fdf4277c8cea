#include "command/pdf_damage.hpp"

#include <sys/mman.h>
#include <zlib.h>

#include <algorithm>
#include <array>

namespace mazesolve::command {
namespace {

/// Takes what it inflates from `budget`, and gives up when that is spent. Some programs leave the
/// checksum out, which is no damage.
bool is_corrupt(std::span<char> compressed, std::ptrdiff_t& budget) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) return false;
  stream.next_in = reinterpret_cast<Bytef*>(compressed.data());
  stream.avail_in = compressed.size();
  std::array<Bytef, 1 << 14> discarded{};
  int status = Z_OK;
  while (status == Z_OK && budget > 0) {
    stream.next_out = discarded.data();
    stream.avail_out = discarded.size();
    status = inflate(&stream, Z_NO_FLUSH);
    budget -= std::ssize(discarded) - stream.avail_out;
  }
  inflateEnd(&stream);
  return status == Z_DATA_ERROR;
}

/// Images are large, and a flaw in one stays where it is.
bool is_deflated_drawing(std::string_view dictionary) {
  return dictionary.contains("/FlateDecode") && !dictionary.contains("/Width") &&
         !dictionary.contains("/ASCII");
}

}  // namespace

bool lacks_its_end(std::string_view pdf) {
  constexpr std::size_t kTailBytes = 4096;  // a server or a scanner may add some
  return !pdf.substr(pdf.size() - std::min(pdf.size(), kTailBytes)).contains("%%EOF");
}

std::vector<std::size_t> corrupt_streams(std::span<char> mapped) {
  constexpr std::size_t kNone = std::string_view::npos;
  const std::string_view pdf(mapped);
  std::ptrdiff_t budget = 256 << 20;  // bytes, which take under a second
  std::vector<std::size_t> corrupt;
  for (std::size_t at = 0;;) {
    const std::size_t keyword = pdf.find("stream", at);
    const std::string_view objects = pdf.substr(at, keyword - at);
    if (objects.contains("/Encrypt")) return {};  // nothing inflates without the key
    if (keyword == kNone) break;
    at = keyword + std::string_view("stream").size();
    const std::size_t line_end = pdf.substr(at).starts_with('\r') ? at + 1 : at;
    if (!pdf.substr(line_end).starts_with('\n')) continue;  // a word in a title, say
    const std::size_t begin = line_end + 1;
    const std::size_t end = pdf.find("endstream", begin);
    if (end == kNone) break;
    const std::string_view dictionary = objects.substr(objects.rfind("obj") + 1);
    if (is_deflated_drawing(dictionary) && is_corrupt(mapped.subspan(begin, end - begin), budget)) {
      corrupt.push_back(begin);
    }
    at = end + std::string_view("endstream").size();
    madvise(mapped.data(), at, MADV_DONTNEED);
  }
  return corrupt;
}

}  // namespace mazesolve::command
