#include "image/sample.hpp"

#include <algorithm>

#include "image/luma.hpp"
#include "image/warp.hpp"

namespace mazesolve {
namespace {

/// The top left corner of the cell that holds `point`, in a fixed grid of blocks over the map.
cv::Point cell_of(cv::Point point) {
  return {point.x & -kBlockSide, point.y & -kBlockSide};
}

/// Calls `visit(cell, block, position in the output)` for the samples of `area` in each cell. The
/// cells are fixed, so a pixel reads the same whichever area it is asked for with.
template <class Visit>
void for_each_block(const Pose& pose, cv::Rect area, int step, Visit visit) {
  const auto samples_before = [step](int from, int end) { return (end - from + step - 1) / step; };
  cv::Size size;
  for (cv::Point first = area.tl(); first.y < area.br().y; first.y += size.height * step) {
    for (first.x = area.x; first.x < area.br().x; first.x += size.width * step) {
      const cv::Point cell = cell_of(first);
      size = {samples_before(first.x, std::min(cell.x + kBlockSide, area.br().x)),
              samples_before(first.y, std::min(cell.y + kBlockSide, area.br().y))};
      visit(cell,
            Block::of(pose, cv::Rect(cell, cv::Size(kBlockSide, kBlockSide)), first, size,
                      static_cast<float>(step)),
            cv::Point((first.x - area.x) / step, (first.y - area.y) / step));
    }
  }
}

/// Full-range U and V less 128, in 256ths.
template <ColorModel kModel>
cv::Vec2i colour_at(const Image& frame, int x, int y) {
  const int second = *address_of(frame.channels[1], x, y);
  const int third = *address_of(frame.channels[2], x, y);
  if constexpr (kModel == ColorModel::kRgb) {
    const int red = *address_of(frame.channels[0], x, y);
    return {128 * third - 43 * red - 85 * second, 128 * red - 107 * second - 21 * third};  // BT.601
  } else {
    const int gain = frame.colorimetry.full_range ? 256 : 291;  // 255/224
    return {(second - 128) * gain, (third - 128) * gain};
  }
}

/// `frame` is a copy, which the compiler knows that writing `out` cannot change.
template <ColorModel kModel>
void read_chroma(const Image frame, const Block& block, cv::Vec2b* out, std::size_t out_stride) {
  const auto byte = [](int value) { return std::clamp((value + 128 * 256 + 128) >> 8, 0, 255); };
  RowOfPixels pixels;
  for (int row = 0; row < block.size.height; ++row, out += out_stride) {
    locate_row(block, row, {frame.width, frame.height}, pixels);
    for (int i = 0, count = block.size.width; i < count; ++i) {
      cv::Vec2i colour = colour_at<kModel>(frame, pixels.x[i], pixels.y[i]);
      if (frame.alpha.data != nullptr) {
        const int opacity = *address_of(frame.alpha, pixels.x[i], pixels.y[i]);
        colour = {colour[0] * opacity / 255, colour[1] * opacity / 255};
      }
      out[i] = cv::Vec2b(byte(colour[0]), byte(colour[1]));
    }
  }
}

}  // namespace

void shrink_luma(const Image& frame, int factor, cv::Mat1b& luma) {
  const LumaSource source(frame);
  luma.create(source.size(factor));
  source.read(factor, {{}, luma.size()}, luma.data, static_cast<std::ptrdiff_t>(luma.step));
}

void sample_luma(const Image& frame, const Pose& pose, cv::Rect area, cv::Mat1b& luma) {
  luma.create(area.size());
  const LumaSource source(frame);
  for_each_block(pose, area, 1, [&](cv::Point cell, const Block& block, cv::Point at) {
    const float scale = pose.scale_at(cell + cv::Point(kBlockSide, kBlockSide) / 2);
    warp_block(source, Footing(source, source.factor_for(scale), block), &luma(at),
               static_cast<std::ptrdiff_t>(luma.step));
  });
}

void sample_chroma(const Image& frame, const Pose& pose, cv::Rect area, int step,
                   cv::Mat2b& chroma) {
  chroma.create((area.height + step - 1) / step, (area.width + step - 1) / step);
  if (frame.model == ColorModel::kGray) {
    chroma = cv::Vec2b(128, 128);
    return;
  }
  const auto read = frame.model == ColorModel::kRgb ? read_chroma<ColorModel::kRgb>
                                                    : read_chroma<ColorModel::kYuv>;
  for_each_block(pose, area, step, [&](cv::Point /*cell*/, const Block& block, cv::Point at) {
    read(frame, block, &chroma(at), chroma.stepT());
  });
}

}  // namespace mazesolve
