#include "image/usable.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

#include "image/channels.hpp"

namespace mazesolve {

void require_usable(const Image& frame) {
  const auto fits = [](int side) { return side >= kMinFrameSide && side <= kMaxFrameSide; };
  if (!fits(frame.width) || !fits(frame.height)) {
    throw std::invalid_argument("a frame's sides must be from " + std::to_string(kMinFrameSide) +
                                " to " + std::to_string(kMaxFrameSide) + " pixels");
  }
  if (!std::isfinite(frame.pixel_aspect) || frame.pixel_aspect <= 0) {
    throw std::invalid_argument("a pixel's aspect must be above zero");
  }
  for_each_channel(frame, [](const Channel& channel, int index) {
    if (channel.data == nullptr || channel.pixel_stride < 1 || channel.row_stride == 0) {
      throw std::invalid_argument("the frame has no pixels");
    }
    constexpr int kCoarsestChroma = 2;  // a quarter, as in 4:1:0
    const auto allowed = [&](int shift) {
      return shift >= 0 && shift <= (index == 0 ? 0 : kCoarsestChroma);
    };
    if (!allowed(channel.shift_x) || !allowed(channel.shift_y)) {
      throw std::invalid_argument("the frame's subsampling is not supported");
    }
  });
}

}  // namespace mazesolve
