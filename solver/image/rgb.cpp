// OpenCV has these conversions, but runs them on worker threads.
#include "image/rgb.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <opencv2/core.hpp>
#include <span>

#include "image/channels.hpp"

namespace mazesolve {
namespace {

// One channel's samples for a row, one for each pixel.
void read_row(const Channel& channel, int y, std::span<std::uint8_t> row) {
  const std::uint8_t* samples = address_of(channel, 0, y);
  const std::size_t stride = channel.pixel_stride;
  const int shift = channel.shift_x;
  if (stride == 1 && shift == 0) {
    std::copy_n(samples, row.size(), row.begin());
    return;
  }
  for (std::size_t x = 0; x < row.size(); ++x) row[x] = samples[(x >> shift) * stride];
}

// From Y, U and V to R, G and B, in place. The rows are apart so that the loop vectorises.
void convert_row(const Colorimetry& colors, int width, std::uint8_t* __restrict first,
                 std::uint8_t* __restrict second, std::uint8_t* __restrict third) {
  const double chroma_gain = colors.full_range ? 2 : 2 * 255.0 / 224;
  const float luma_gain = colors.full_range ? 1 : 255.F / 219;
  const int black = colors.full_range ? 0 : 16;
  const auto red_gain = static_cast<float>(chroma_gain * (1 - colors.kr));
  const auto blue_gain = static_cast<float>(chroma_gain * (1 - colors.kb));
  const auto red_share = static_cast<float>(colors.kr / (1 - colors.kr - colors.kb));
  const auto blue_share = static_cast<float>(colors.kb / (1 - colors.kr - colors.kb));
  const auto level = [](float value) {
    return std::min(std::max(static_cast<int>(value), 0), 255);
  };
  for (int x = 0; x < width; ++x) {
    const float luma = static_cast<float>(first[x] - black) * luma_gain + 0.5F;
    const float blue = static_cast<float>(second[x] - 128) * blue_gain;
    const float red = static_cast<float>(third[x] - 128) * red_gain;
    first[x] = level(luma + red);
    second[x] = level(luma - red * red_share - blue * blue_share);
    third[x] = level(luma + blue);
  }
}

}  // namespace

void read_rgb(const Image& frame, cv::Mat3b& rgb) {
  rgb.create(frame.height, frame.width);
  const auto width = static_cast<std::size_t>(frame.width);
  cv::Mat1b rows(4, frame.width);
  const std::array<cv::Mat, 3> colors{rows.row(0), rows.row(1), rows.row(2)};
  for (int y = 0; y < frame.height; ++y) {
    for (int i = 0; i < 3; ++i) {
      if (i > 0 && frame.model == ColorModel::kGray) {
        std::fill_n(rows[i], width, 128);
      } else {
        read_row(frame.channels.at(i), y, {rows[i], width});
      }
    }
    if (frame.model != ColorModel::kRgb)
      convert_row(frame.colorimetry, frame.width, rows[0], rows[1], rows[2]);
    if (frame.alpha.data != nullptr) {
      read_row(frame.alpha, y, {rows[3], width});
      for (int i = 0; i < 3; ++i) {
        std::transform(rows[i], rows[i] + width, rows[3], rows[i],
                       [](int level, int opacity) { return 255 - (255 - level) * opacity / 255; });
      }
    }
    cv::merge(colors.data(), colors.size(), rgb.row(y));
  }
}

}  // namespace mazesolve
