#include "image/copy.hpp"

#include <algorithm>
#include <functional>

#include "image/channels.hpp"

namespace mazesolve {
namespace {

/// The bytes that a channel's samples lie among.
struct Extent {
  Channel* channel = nullptr;
  const std::uint8_t* begin = nullptr;
  const std::uint8_t* end = nullptr;
};

Extent extent_of(Channel& channel, const Image& image) {
  const std::ptrdiff_t down = ((image.height - 1) >> channel.shift_y) * channel.row_stride;
  const std::ptrdiff_t across =
      std::ptrdiff_t{(image.width - 1) >> channel.shift_x} * channel.pixel_stride;
  return {&channel, channel.data + std::min<std::ptrdiff_t>(down, 0),
          channel.data + std::max<std::ptrdiff_t>(down, 0) + across + 1};
}

}  // namespace

Image copy_of(const Image& frame, std::vector<std::uint8_t>& storage) {
  Image copy = frame;
  std::vector<Extent> extents;
  extents.reserve(copy.channels.size() + 1);
  for (int i = 0; i < channel_count(frame); ++i) {
    extents.push_back(extent_of(copy.channels.at(i), frame));
  }
  if (frame.alpha.data != nullptr) extents.push_back(extent_of(copy.alpha, frame));
  std::sort(extents.begin(), extents.end(),
            [](const Extent& a, const Extent& b) { return std::less()(a.begin, b.begin); });

  // Interleaved channels overlap, and each byte is copied once.
  const auto each_new_part = [&](auto visit) {
    const std::uint8_t* copied = nullptr;
    for (const Extent& extent : extents) {
      const std::uint8_t* from = std::max(copied, extent.begin, std::less());
      copied = std::max(copied, extent.end, std::less());
      visit(*extent.channel, from, copied);
    }
  };
  std::size_t size = 0;
  each_new_part(
      [&](Channel&, const std::uint8_t* from, const std::uint8_t* to) { size += to - from; });
  storage.clear();
  storage.reserve(size);
  each_new_part([&](Channel& channel, const std::uint8_t* from, const std::uint8_t* to) {
    channel.data = storage.data() + storage.size() + (channel.data - from);
    storage.insert(storage.end(), from, to);
  });
  return copy;
}

}  // namespace mazesolve
