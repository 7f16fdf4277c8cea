#include "image/sample.hpp"

#include <algorithm>

#include "image/warp.hpp"
#include "image/wrap.hpp"

namespace mazesolve {
namespace {

/// Calls `visit(cell, block, position in the output)` for the samples of `area` in each cell. The
/// cells are fixed, so a pixel reads the same whichever area it is asked for with.
template <class Visit>
void for_each_block(const Pose& pose, const Lens* lens, cv::Rect area, int step, Visit visit) {
  const int side = lens == nullptr ? kBlockSide : kBlockSide / 2;  // a lens bends more than paper
  const auto samples_before = [step](int from, int end) { return (end - from + step - 1) / step; };
  cv::Size size;
  for (cv::Point first = area.tl(); first.y < area.br().y; first.y += size.height * step) {
    for (first.x = area.x; first.x < area.br().x; first.x += size.width * step) {
      const cv::Point cell(first.x & -side, first.y & -side);
      size = {samples_before(first.x, std::min(cell.x + side, area.br().x)),
              samples_before(first.y, std::min(cell.y + side, area.br().y))};
      visit(cell,
            Block::of(pose, lens, cv::Rect(cell, cv::Size(side, side)), first, size,
                      static_cast<float>(step)),
            cv::Point((first.x - area.x) / step, (first.y - area.y) / step));
    }
  }
}

/// The pixels that a block of `cell` needs, which are then on their way from memory.
SourceRegion prepare(const LumaSource& source, const Pose& pose, cv::Point cell,
                     const Block& block) {
  const float scale = real_scale(source.frame, pose, cell + cv::Point(kBlockSide, kBlockSide) / 2);
  SourceRegion region(source, source.factor_for(scale), block);
  // Long rows far apart defeat the processor's own fetching ahead.
  if (region.factor * source.pixels.pixel_stride > 1) source.prefetch(region.factor, region.area);
  return region;
}

/// From U or V about zero, in 256ths.
constexpr std::uint8_t chroma_byte(int value) {
  return static_cast<std::uint8_t>(std::clamp((value + 128 * 256 + 128) >> 8, 0, 255));
}

constexpr std::array<std::uint8_t, 256> chroma_table(int gain) {
  std::array<std::uint8_t, 256> table{};
  for (int i = 0; i < 256; ++i) table.at(i) = chroma_byte((i - 128) * gain);
  return table;
}

/// Calls `visit(x, y, sample)` with the frame pixel nearest to each sample of the block.
template <class Visit>
void for_each_sample(const NearestPixels& pixels, cv::Size size, cv::Vec2b* out,
                     std::size_t out_stride, Visit visit) {
  for (int row = 0; row < size.height; ++row, out += out_stride) {
    for (int i = 0; i < size.width; ++i) visit(pixels.x[row][i], pixels.y[row][i], out[i]);
  }
}

void read_chroma(const Image& frame, const Block& block, cv::Vec2b* out, std::size_t out_stride) {
  static constexpr std::array kToFullRange{chroma_table(256 * 255 / 224), chroma_table(256)};
  const NearestPixels pixels(block, {frame.width, frame.height});
  // The visitors hold copies, which the compiler knows that writing a sample cannot change.
  const auto visit = [&](auto visitor) {
    for_each_sample(pixels, block.size, out, out_stride, visitor);
  };
  if (frame.model == ColorModel::kGray) {
    visit([](int /*x*/, int /*y*/, cv::Vec2b& sample) { sample = {128, 128}; });
  } else if (frame.model == ColorModel::kRgb) {
    visit([rgb = frame.channels](int x, int y, cv::Vec2b& sample) {
      const int red = *address_of(rgb[0], x, y);
      const int green = *address_of(rgb[1], x, y);
      const int blue = *address_of(rgb[2], x, y);
      sample[0] = chroma_byte(128 * blue - 43 * red - 85 * green);  // BT.601
      sample[1] = chroma_byte(128 * red - 107 * green - 21 * blue);
    });
  } else {
    const std::uint8_t* table = kToFullRange.at(frame.colorimetry.full_range ? 1 : 0).data();
    visit([yuv = frame.channels, table](int x, int y, cv::Vec2b& sample) {
      sample[0] = table[*address_of(yuv[1], x, y)];
      sample[1] = table[*address_of(yuv[2], x, y)];
    });
  }
  if (frame.alpha.data == nullptr) return;
  visit([alpha = frame.alpha](int x, int y, cv::Vec2b& sample) {
    const int cover = cover_of(*address_of(alpha, x, y));
    for (std::uint8_t& part : sample.val) part = chroma_byte((part - 128) * cover);
  });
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
  for_each_block(pose, frame.lens, area, 1, [&](cv::Point cell, const Block& block, cv::Point at) {
    warp_block(source, prepare(source, pose, cell, block), &luma(at),
               static_cast<std::ptrdiff_t>(luma.step));
  });
}

cv::Mat1b warped(const cv::Mat1b& plane, const cv::Matx33d& to_plane, cv::Size size) {
  cv::Mat1b result;
  sample_luma(wrap(plane), {.homography = to_plane, .bend = {}}, {{}, size}, result);
  return result;
}

void sample_chroma(const Image& frame, const Pose& pose, cv::Rect area, int step,
                   cv::Mat2b& chroma) {
  chroma.create((area.height + step - 1) / step, (area.width + step - 1) / step);
  for_each_block(pose, frame.lens, area, step,
                 [&](cv::Point /*cell*/, const Block& block, cv::Point at) {
                   read_chroma(frame, block, &chroma(at), chroma.stepT());
                 });
}

void sample_block(const LumaSource& source, const Pose& pose, cv::Point corner, BlockLuma& luma,
                  int step, cv::Vec2b* chroma) {
  const cv::Size size(kBlockSide, kBlockSide);
  const Block block = Block::of(pose, source.frame.lens, cv::Rect(corner, size), corner, size, 1);
  const SourceRegion region = prepare(source, pose, corner, block);
  read_chroma(source.frame, block.thinned(step), chroma, kBlockSide / step);
  warp_block(source, region, luma.data(), kBlockSide);
}

}  // namespace mazesolve
