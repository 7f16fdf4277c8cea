// A borrowed video frame, in any 8-bit layout.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace mazesolve {

/// The limits of a frame's width and height, in pixels.
inline constexpr int kMinFrameSide = 8;
inline constexpr int kMaxFrameSide = 8192;

/// A position. In a frame, pixel centres are whole numbers.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// One colour component. Pixel (x, y) has its sample at
/// `data + (y >> shift_y) * row_stride + (x >> shift_x) * pixel_stride`.
struct Channel {
  std::uint8_t* data = nullptr;
  std::ptrdiff_t row_stride = 0;  ///< bytes
  int pixel_stride = 1;           ///< bytes
  int shift_x = 0;                ///< 1 for chroma at half the width
  int shift_y = 0;                ///< 1 for chroma at half the height
};

/// What an image's channels hold: Y; Y, U and V; or R, G and B.
enum class ColorModel { kGray, kYuv, kRgb };

/// How grey and YUV samples stand for colours. The default is full-range BT.601, as in JPEG.
struct Colorimetry {
  double kr = 0.299;
  double kb = 0.114;
  bool full_range = true;  ///< false: black is 16 and white 235
};

class Lens;

/// Pixels that the caller owns. Only `Painter` writes to them.
struct Image {
  int width = 0;
  int height = 0;
  ColorModel model = ColorModel::kGray;
  std::array<Channel, 3> channels{};
  Channel alpha{};  ///< optional; what is transparent reads as white paper
  Colorimetry colorimetry{};
  double pixel_aspect = 1;     ///< a pixel's width over its height
  const Lens* lens = nullptr;  ///< for the solver's own use: see `Settings::calibration`
};

}  // namespace mazesolve
