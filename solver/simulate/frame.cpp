#include "simulate/frame.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <opencv2/imgproc.hpp>

namespace mazesolve::sim {
namespace {

/// One of Y, U and V as a weighted sum of B, G and R. Pass it by value: the compiler cannot tell
/// that writing pixels leaves a reference's weights alone.
class Component {
 public:
  Component(const cv::Vec3d& weights, int zero)
      : weights_{cvRound(weights[0] * kOne), cvRound(weights[1] * kOne),
                 cvRound(weights[2] * kOne)},
        bias_(zero * kOne + kOne / 2) {}

  /// `sum` is of `1 << halvings` pixels.
  [[nodiscard]] std::uint8_t of(const cv::Vec3i& sum, int halvings) const {
    const int weighted = sum[0] * weights_[0] + sum[1] * weights_[1] + sum[2] * weights_[2];
    return static_cast<std::uint8_t>(std::min(((weighted >> halvings) + bias_) >> kBits, 255));
  }

 private:
  static constexpr int kBits = 16;
  static constexpr int kOne = 1 << kBits;
  std::array<int, 3> weights_;
  int bias_;
};

cv::Vec3i bgr(const cv::Vec4b& pixel) {
  return {pixel[0], pixel[1], pixel[2]};
}

int round_up(int value, int multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

/// Where a format's channels lie, from the start of its bytes.
struct Layout {
  std::array<Channel, 3> channels;
  std::array<std::ptrdiff_t, 3> offsets;
  std::ptrdiff_t bytes;
};

Layout layout_of(Format format, cv::Size size) {
  const std::ptrdiff_t stride = round_up(size.width, 4);
  const std::ptrdiff_t chroma_rows = (size.height + 1) / 2;
  const std::ptrdiff_t luma_bytes = stride * chroma_rows * 2;
  const Channel luma{.row_stride = stride};
  switch (format) {
    case Format::kNv12: {
      const Channel chroma{nullptr, stride, 2, 1, 1};
      return {{luma, chroma, chroma}, {0, luma_bytes, luma_bytes + 1}, luma_bytes * 3 / 2};
    }
    case Format::kI420: {
      const Channel chroma{nullptr, round_up((size.width + 1) / 2, 4), 1, 1, 1};
      const std::ptrdiff_t plane = chroma.row_stride * chroma_rows;
      return {{luma, chroma, chroma}, {0, luma_bytes, luma_bytes + plane}, luma_bytes + 2 * plane};
    }
    case Format::kYuy2: {
      const std::ptrdiff_t packed = round_up(2 * size.width, 4);
      const Channel chroma{nullptr, packed, 4, 1, 0};
      return {{Channel{nullptr, packed, 2}, chroma, chroma}, {0, 1, 3}, packed * size.height};
    }
    default: {
      const Channel color{nullptr, std::ptrdiff_t{4} * size.width, 4};
      return {{color, color, color}, {2, 1, 0}, color.row_stride * size.height};
    }
  }
}

void write_rgb(const cv::Mat4b& picture, const Image& target) {
  const auto [reds, greens, blues] = target.channels;
  const int width = picture.cols;
  const bool same_order =
      blues.pixel_stride == 4 && greens.data == blues.data + 1 && reds.data == blues.data + 2;
  for (int y = 0; y < picture.rows; ++y) {
    const cv::Vec4b* row = picture[y];
    if (same_order) {
      // Less the last byte, which in xBGR lies beyond the row.
      std::memcpy(blues.data + y * blues.row_stride, picture.ptr(y), sizeof *row * width - 1);
      continue;
    }
    for (int x = 0; x < width; ++x) {
      const std::ptrdiff_t at = y * reds.row_stride + x * reds.pixel_stride;
      blues.data[at] = row[x][0];
      greens.data[at] = row[x][1];
      reds.data[at] = row[x][2];
    }
  }
}

void write_luma(const cv::Mat4b& picture, const Component luma, const Channel target) {
  const int width = picture.cols;
  for (int y = 0; y < picture.rows; ++y) {
    const cv::Vec4b* row = picture[y];
    std::uint8_t* out = target.data + y * target.row_stride;
    for (int x = 0; x < width; ++x, out += target.pixel_stride) *out = luma.of(bgr(row[x]), 0);
  }
}

/// Each sample is the mean of the pixels that share it.
void write_chroma(const cv::Mat4b& picture, const Component blue, const Component red,
                  const Channel us, const Channel vs) {
  const int width = picture.cols;
  for (int y = 0; y < picture.rows; y += 1 + us.shift_y) {
    const cv::Vec4b* row = picture[y];
    const cv::Vec4b* next_row = picture[std::min(y + us.shift_y, picture.rows - 1)];
    std::uint8_t* u = us.data + (y >> us.shift_y) * us.row_stride;
    std::uint8_t* v = vs.data + (y >> vs.shift_y) * vs.row_stride;
    for (int x = 0; x < width; x += 1 + us.shift_x, u += us.pixel_stride, v += vs.pixel_stride) {
      const int next = std::min(x + us.shift_x, width - 1);
      const cv::Vec3i sum = bgr(row[x]) + bgr(row[next]) + bgr(next_row[x]) + bgr(next_row[next]);
      *u = blue.of(sum, 2);
      *v = red.of(sum, 2);
    }
  }
}

}  // namespace

void write(const cv::Mat4b& picture, const Image& target) {
  if (target.model == ColorModel::kRgb) {
    write_rgb(picture, target);
    return;
  }
  const auto [kr, kb, full_range] = target.colorimetry;
  const cv::Vec3d grey(kb, 1 - kr - kb, kr);
  const Component luma(grey * (full_range ? 1 : 219.0 / 255), full_range ? 0 : 16);
  write_luma(picture, luma, target.channels[0]);
  if (target.model == ColorModel::kGray) return;

  const double span = full_range ? 1 : 224.0 / 255;
  const Component blue((cv::Vec3d(1, 0, 0) - grey) * (span / (2 * (1 - kb))), 128);
  const Component red((cv::Vec3d(0, 0, 1) - grey) * (span / (2 * (1 - kr))), 128);
  write_chroma(picture, blue, red, target.channels[1], target.channels[2]);
}

Frame::Frame(const cv::Mat& picture, Format format, Colorimetry colorimetry)
    : size_(picture.size()),
      format_(format),
      colorimetry_(format == Format::kBgrx ? Colorimetry() : colorimetry),
      bytes_(layout_of(format, size_).bytes, 255) {
  cv::Mat4b bgrx;
  if (picture.channels() == 4) {
    bgrx = picture;
  } else {
    cv::cvtColor(picture, bgrx, cv::COLOR_BGR2BGRA);
  }
  write(bgrx, image());
}

Image Frame::image() {
  Layout layout = layout_of(format_, size_);
  for (int c = 0; c < 3; ++c) layout.channels.at(c).data = bytes_.data() + layout.offsets.at(c);
  return {.width = size_.width,
          .height = size_.height,
          .model = format_ == Format::kBgrx ? ColorModel::kRgb : ColorModel::kYuv,
          .channels = layout.channels,
          .colorimetry = colorimetry_};
}

}  // namespace mazesolve::sim
