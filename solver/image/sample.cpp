#include "image/sample.hpp"

#include <algorithm>
#include <cmath>

namespace mazesolve {
namespace {

float at(const Channel& channel, int x, int y) {
  return channel.data[(y >> channel.shift_y) * channel.row_stride +
                      static_cast<std::ptrdiff_t>(x >> channel.shift_x) * channel.pixel_stride];
}

float luma_at(const Image& frame, int x, int y) {
  const auto& [first, second, third] = frame.channels;
  if (frame.model == ColorModel::kRgb) {
    return 0.299F * at(first, x, y) + 0.587F * at(second, x, y) + 0.114F * at(third, x, y);
  }
  return frame.colorimetry.full_range ? at(first, x, y) : (at(first, x, y) - 16) * (255.F / 219);
}

float luma_between(const Image& frame, cv::Point2f point) {
  const float x = std::clamp(point.x, 0.F, static_cast<float>(frame.width - 1));
  const float y = std::clamp(point.y, 0.F, static_cast<float>(frame.height - 1));
  const int left = std::clamp(static_cast<int>(x), 0, frame.width - 2);
  const int top = std::clamp(static_cast<int>(y), 0, frame.height - 2);
  const float across = x - static_cast<float>(left);
  const auto row = [&](int at_y) {
    return luma_at(frame, left, at_y) * (1 - across) + luma_at(frame, left + 1, at_y) * across;
  };
  return std::lerp(row(top), row(top + 1), y - static_cast<float>(top));
}

}  // namespace

void shrink_luma(const Image& frame, int factor, cv::Mat1b& luma) {
  luma.create(frame.height / factor, frame.width / factor);
  for (int y = 0; y < luma.rows; ++y) {
    for (int x = 0; x < luma.cols; ++x) {
      float sum = 0;
      for (int j = 0; j < factor; ++j) {
        for (int i = 0; i < factor; ++i) sum += luma_at(frame, x * factor + i, y * factor + j);
      }
      luma(y, x) = cv::saturate_cast<uchar>(sum / static_cast<float>(factor * factor));
    }
  }
}

void sample_luma(const Image& frame, const Pose& pose, cv::Rect area, cv::Mat1b& luma) {
  luma.create(area.size());
  const int taps = std::clamp(cvCeil(pose.scale_at((area.tl() + area.br()) / 2) / 1.5F), 1, 8);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      float sum = 0;
      for (int tap = 0; tap < taps * taps; ++tap) {
        const cv::Point2f within =
            (cv::Point2f(cv::Point(tap % taps, tap / taps)) + cv::Point2f(0.5F, 0.5F)) / taps -
            cv::Point2f(0.5F, 0.5F);
        sum +=
            luma_between(frame, pose.to_frame(cv::Point2f(area.tl() + cv::Point(x, y)) + within));
      }
      luma(y, x) = cv::saturate_cast<uchar>(sum / static_cast<float>(taps * taps));
    }
  }
}

void sample_chroma(const Image& frame, const Pose& pose, cv::Rect area, int step,
                   cv::Mat2b& chroma) {
  chroma.create((area.height + step - 1) / step, (area.width + step - 1) / step);
  const auto& [first, second, third] = frame.channels;
  for (int row = 0; row < chroma.rows; ++row) {
    for (int column = 0; column < chroma.cols; ++column) {
      const cv::Point where = pose.to_frame(area.tl() + cv::Point(column, row) * step);
      const int x = std::clamp(where.x, 0, frame.width - 1);
      const int y = std::clamp(where.y, 0, frame.height - 1);
      cv::Vec2f colour;
      if (frame.model == ColorModel::kRgb) {
        const float luma = luma_at(frame, x, y);
        colour = {(at(third, x, y) - luma) * 0.564F, (at(first, x, y) - luma) * 0.713F};
      } else if (frame.model == ColorModel::kYuv) {
        colour = cv::Vec2f(at(second, x, y) - 128, at(third, x, y) - 128) *
                 (frame.colorimetry.full_range ? 1.F : 255.F / 224);
      }
      chroma(row, column) = colour + cv::Vec2f(128, 128);
    }
  }
}

}  // namespace mazesolve
