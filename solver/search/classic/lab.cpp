// OpenCV has these conversions, but runs them on worker threads.
#include "search/classic/lab.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <opencv2/core.hpp>

#include "image/channels.hpp"

namespace mazesolve {
namespace {

const std::array<float, 256> kLinearLight = [] {
  std::array<float, 256> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const float value = static_cast<float>(level) / 255;
    table.at(level) = value < 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  }
  return table;
}();

// The standard's cube root with a straight toe, written so that the compiler vectorises it: a first
// guess from the exponent's bits, and one step of Halley's method for five digits.
float lightness(float share) {
  constexpr float kToe = 216.F / 24389;
  constexpr std::int32_t kGuessBias = 0x2a510000;
  const auto bits = std::bit_cast<std::int32_t>(share);
  const auto guess = std::bit_cast<float>(bits / 3 + kGuessBias);
  const float cube = guess * guess * guess;
  const float root = guess * (cube + 2 * share) / (2 * cube + share);
  const float toe = share * (841.F / 108) + 4.F / 29;
  const auto on_toe = static_cast<float>(bits < std::bit_cast<std::int32_t>(kToe));
  return root + (toe - root) * on_toe;
}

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

void to_lab(std::span<const cv::Vec3b> rgb, std::span<cv::Vec3f> lab) {
  // To X, Y and Z, each as a share of white's.
  const cv::Matx33f to_xyz(0.43395F, 0.37621F, 0.18984F, 0.21267F, 0.71515F, 0.07218F, 0.01776F,
                           0.10947F, 0.87277F);
  std::ranges::transform(rgb, lab.begin(), [&](const cv::Vec3b& color) {
    return to_xyz *
           cv::Vec3f(kLinearLight[color[0]], kLinearLight[color[1]], kLinearLight[color[2]]);
  });
  for (cv::Vec3f& color : lab) {
    const float x = lightness(color[0]);
    const float y = lightness(color[1]);
    const float z = lightness(color[2]);
    color = {116 * y - 16, 500 * (x - y), 200 * (y - z)};
  }
}

}  // namespace mazesolve
