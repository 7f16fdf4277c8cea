#include "model/sheet_picture.hpp"

#include <algorithm>

#include "image/lens.hpp"
#include "image/sample.hpp"

namespace mazesolve {
namespace {

/// The part of a flat map that is within the frame.
cv::Mat1b seen_part(const Image& frame, const cv::Matx33d& to_frame, cv::Size size) {
  if (frame.lens != nullptr) return frame.lens->seen_part(to_frame, size);
  const double right = frame.width - 0.5;
  const double bottom = frame.height - 0.5;
  cv::Mat1b seen(size, uchar{0});
  const double facing = (to_frame * cv::Vec3d(seen.cols / 2.0, seen.rows / 2.0, 1))[2] > 0 ? 1 : -1;
  for (int y = 0; y < seen.rows; ++y) {
    double first = 0;
    double last = seen.cols - 1;
    for (const cv::Vec3d& edge : {cv::Vec3d(1, 0, 0.5), cv::Vec3d(-1, 0, right),
                                  cv::Vec3d(0, 1, 0.5), cv::Vec3d(0, -1, bottom)}) {
      const cv::Vec3d line = to_frame.t() * edge * facing;
      const double offset = line[1] * y + line[2];
      if (line[0] > 0) first = std::max(first, -offset / line[0]);
      if (line[0] < 0) last = std::min(last, -offset / line[0]);
      if (line[0] == 0 && offset < 0) last = -1;
    }
    if (first <= last) std::fill(seen[y] + cvCeil(first), seen[y] + cvFloor(last) + 1, 255);
  }
  return seen;
}

}  // namespace

SheetPicture take_picture(const Image& frame, const cv::Matx33d& to_frame, cv::Size size) {
  const Pose pose{.homography = to_frame, .bend = {}};
  SheetPicture picture;
  sample_luma(frame, pose, {{}, size}, picture.luma);
  sample_chroma(frame, pose, {{}, size}, kChromaStep, picture.chroma);
  picture.seen = seen_part(frame, to_frame, size);
  return picture;
}

Image as_image(const SheetPicture& picture) {
  const auto channel = [](const cv::Mat& plane, int index, int shift) {
    return Channel{plane.data + index, static_cast<std::ptrdiff_t>(plane.step), plane.channels(),
                   shift, shift};
  };
  static_assert(kChromaStep == 1 << 1);
  return {.width = picture.luma.cols,
          .height = picture.luma.rows,
          .model = ColorModel::kYuv,
          .channels = {channel(picture.luma, 0, 0), channel(picture.chroma, 0, 1),
                       channel(picture.chroma, 1, 1)}};
}

}  // namespace mazesolve
