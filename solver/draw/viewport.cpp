#include "draw/viewport.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <opencv2/core.hpp>

#include "image/channels.hpp"
#include "image/geometry.hpp"
#include "image/sample.hpp"
#include "image/wrap.hpp"

namespace mazesolve {
namespace {

constexpr Argb kBackdropColor = 0xff202020;
constexpr float kBorderShare = 0.04F;  // of the maze's longer side: the paper shown around it

// From a channel's samples to the frame's pixels.
cv::Matx33d siting(const Channel& channel) {
  const double wide = 1 << channel.shift_x;
  const double tall = 1 << channel.shift_y;
  return scaling(wide, tall, {(wide - 1) / 2, (tall - 1) / 2});
}

// The samples of `channel` that `pixels` have.
cv::Rect samples_of(const Channel& channel, cv::Rect pixels) {
  const cv::Point last = pixels.br() - cv::Point(1, 1);
  return {cv::Point(pixels.x >> channel.shift_x, pixels.y >> channel.shift_y),
          cv::Point((last.x >> channel.shift_x) + 1, (last.y >> channel.shift_y) + 1)};
}

// One channel as a grey picture of its own.
Image isolate(const Image& frame, const Channel& channel) {
  const cv::Rect samples = samples_of(channel, {0, 0, frame.width, frame.height});
  return {.width = samples.width,
          .height = samples.height,
          .channels = {Channel{channel.data, channel.row_stride, channel.pixel_stride}}};
}

// Sets the first byte of each `Word`. Whole words, unlike single bytes, are written in vectors.
template <class Word>
void write_apart(const std::uint8_t* __restrict from, int count, std::uint8_t* __restrict to) {
  static_assert(std::endian::native == std::endian::little);
  for (int x = 0; x < count - 1; ++x, to += sizeof(Word)) {
    Word word;
    std::memcpy(&word, to, sizeof word);
    word = (word & ~Word{255}) | from[x];
    std::memcpy(to, &word, sizeof word);
  }
  *to = from[count - 1];  // what follows the last may not be the frame's
}

void write(const cv::Mat1b& samples, const Channel& channel, cv::Point corner) {
  const std::ptrdiff_t step = channel.pixel_stride;
  const int width = samples.cols;
  for (int y = 0; y < samples.rows; ++y) {
    const std::uint8_t* from = samples[y];
    std::uint8_t* to = channel.data + (corner.y + y) * channel.row_stride + corner.x * step;
    if (step == 1) {
      std::copy_n(from, width, to);
    } else if (step == 2) {
      write_apart<std::uint16_t>(from, width, to);
    } else if (step == 4) {
      write_apart<std::uint32_t>(from, width, to);
    } else {
      for (int x = 0; x < width; ++x) to[x * step] = from[x];
    }
  }
}

void flood(const Channel& channel, cv::Rect pixels, std::uint8_t level) {
  const cv::Rect area = samples_of(channel, pixels);
  const cv::Mat1b row(1, area.width, level);
  for (int y = area.y; y < area.br().y; ++y) write(row, channel, {area.x, y});
}

// Sets `pixels` to an opaque colour, which is quicker than blending it.
void flood(const Image& frame, cv::Rect pixels, Argb color) {
  pixels &= cv::Rect(0, 0, frame.width, frame.height);
  if (pixels.empty()) return;
  const Samples levels = to_samples(color, frame);
  for_each_channel(frame,
                   [&](const Channel& channel, int i) { flood(channel, pixels, levels.at(i)); });
}

// The pixels of `limit` that `area` of the map may cover.
cv::Rect footprint(const Pose& pose, cv::Rect area, cv::Rect limit) {
  constexpr int kSteps = 8;  // along each side, for the bend's sake
  const cv::Point2f far = limit.br();
  cv::Point2f low = far;
  cv::Point2f high;
  for (int row = 0; row <= kSteps; ++row) {
    for (int column = 0; column <= kSteps; ++column) {
      const cv::Point within((area.width + 1) * column / kSteps - 1,
                             (area.height + 1) * row / kSteps - 1);
      const cv::Point2f point = pose.to_frame(area.tl() + within);
      low = {std::min(low.x, std::max(point.x, 0.F)), std::min(low.y, std::max(point.y, 0.F))};
      high = {std::max(high.x, std::min(point.x, far.x)),
              std::max(high.y, std::min(point.y, far.y))};
    }
  }
  return cv::Rect(cv::Point(low), cv::Point(high) + cv::Point(1, 1)) & limit;
}

}  // namespace

void Viewport::show(Canvas& canvas, const Scene& scene, View view) {
  camera_ = scene.pose;
  if (view == View::kCamera || view == View::kOverlay || scene.bounds.empty())
    return show_nothing(canvas.frame(), view);
  rectified_ = true;
  fit(canvas.frame(), scene);
  if (view == View::kRectified) {
    rectify(canvas.frame());
  } else {
    show_walls(canvas.frame(), scene.floor);
  }
  const cv::Point far = canvas.area().br();
  for (const cv::Rect& bar :
       {cv::Rect(0, 0, far.x, sheet_.y), cv::Rect(0, sheet_.y, sheet_.x, sheet_.height),
        cv::Rect(sheet_.br().x, sheet_.y, far.x, sheet_.height),
        cv::Rect(0, sheet_.br().y, far.x, far.y)}) {
    flood(canvas.frame(), bar, kBackdropColor);
  }
}

void Viewport::show_nothing(const Image& frame, View view) {
  rectified_ = false;
  if (view != View::kOverlay) return;
  Samples levels = to_samples(kBlack, frame);
  levels.back() = 0;
  for_each_channel(frame, [&](const Channel& channel, int i) {
    flood(channel, {0, 0, frame.width, frame.height}, levels.at(i));
  });
}

void straighten_alpha(const Image& frame) {
  if (frame.alpha.data == nullptr || frame.model != ColorModel::kRgb) return;
  for (int y = 0; y < frame.height; ++y) {
    const std::uint8_t* row = address_of(frame.alpha, 0, y);
    for (int x = 0; x < frame.width; ++x) {
      const int alpha = row[std::ptrdiff_t{x} * frame.alpha.pixel_stride];
      if (alpha == 0 || alpha == 255) continue;
      for (const Channel& channel : frame.channels) {
        std::uint8_t& sample = *address_of(channel, x, y);
        sample = std::min((sample * 255 + alpha / 2) / alpha, 255);
      }
    }
  }
}

void Viewport::fit(const Image& frame, const Scene& scene) {
  const float border = kBorderShare * std::max(scene.bounds.width, scene.bounds.height);
  const cv::Rect2d shown =
      (scene.bounds - cv::Point2f(border, border) + cv::Size2f(2 * border, 2 * border)) &
      (cv::Rect2f({-0.5F, -0.5F}, cv::Size2f(scene.floor->walls.size())) | scene.bounds);
  const double down =
      std::min(frame.width * frame.pixel_aspect / shown.width, frame.height / shown.height);
  const double across = down / frame.pixel_aspect;
  const cv::Point2d middle = (shown.tl() + shown.br()) / 2;
  fitted_.homography = scaling(
      across, down,
      {(frame.width - 1) / 2.0 - middle.x * across, (frame.height - 1) / 2.0 - middle.y * down});
  // Bars of even width keep the sheet's chroma apart from the backdrop's.
  const cv::Point bar(cvRound((frame.width - shown.width * across) / 2) & ~1,
                      cvRound((frame.height - shown.height * down) / 2) & ~1);
  sheet_ = {bar, cv::Point(frame.width, frame.height) - bar};
}

void Viewport::rectify(const Image& frame) {
  if (sheet_.empty()) return;
  const cv::Matx33d to_map = fitted_.homography.inv();
  for_each_channel(frame, [&](const Channel& channel, int i) {
    const Image source = isolate(frame, channel);
    const cv::Matx33d before = to_map * siting(channel);
    const cv::Matx33d after = siting(channel).inv();
    Pose pose;
    pose.homography = after * camera_.homography * before;
    if (!camera_.bend.empty()) {
      pose = approximate(pose.homography, {source.width, source.height}, [&](cv::Point2f sample) {
        return project(after, camera_.to_frame(project(before, sample)));
      });
    }
    const cv::Rect area = samples_of(channel, sheet_);
    sample_luma(source, pose, area, channels_.at(i));
    write(channels_.at(i), channel, area.tl());
  });
}

void Viewport::show_walls(const Image& frame, const std::shared_ptr<const Floor>& floor) {
  if (sheet_.empty()) return;
  const std::uint8_t black = to_samples(kBlack, frame)[0];
  const std::uint8_t white = to_samples(kWhite, frame)[0];
  const WallPicture::Key key{fitted_.homography, sheet_, black};
  if (walls_.floor.lock() != floor || walls_.key != key) {
    Pose backward;
    backward.homography = fitted_.homography.inv();
    walls_.floor = floor;
    walls_.key = key;
    sample_luma(wrap(floor->walls), backward, sheet_, walls_.levels);
    walls_.levels.convertTo(walls_.levels, CV_8U, (black - white) / 255., white);
  }
  const int shaded = frame.model == ColorModel::kRgb ? 3 : 1;  // channels; the others are even
  for_each_channel(frame, [&](const Channel& channel, int i) {
    i < shaded ? write(walls_.levels, channel, sheet_.tl())
               : flood(channel, sheet_, to_samples(kWhite, frame).at(i));
  });
}

cv::Point2f Viewport::to_input(cv::Point2f output_point) const {
  return rectified_ ? camera_.to_frame(fitted_.to_map(output_point)) : output_point;
}

void Viewport::tint(Canvas& canvas, const cv::Mat1b& mask, cv::Rect area, Argb color) {
  constexpr int kStripRows = 8 * kBandRows;  // warped at a time, so that they stay in the cache
  if (area.empty()) return;
  if (pose().bend.empty() && pose().homography == cv::Matx33d::eye()) {
    canvas.fill(mask(area), area.tl(), color);
    return;
  }
  // Sampling repeats a picture's edge, so give it a blank one.
  cv::copyMakeBorder(mask, mask_, 1, 1, 1, 1, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, 0);
  Pose backward;
  backward.homography = scaling(1, 1, {1, 1}) * pose().homography.inv();
  if (!pose().bend.empty()) {
    backward = approximate(backward.homography, canvas.area().size(), [&](cv::Point2f pixel) {
      return pose().to_map(pixel) + cv::Point2f(1, 1);
    });
  }
  const cv::Rect covered = footprint(pose(), area, canvas.area());
  for (int y = covered.y / kStripRows * kStripRows; y < covered.br().y; y += kStripRows) {
    const cv::Rect strip = covered & cv::Rect(covered.x, y, covered.width, kStripRows);
    if (strip.empty()) continue;
    sample_luma(wrap(mask_), backward, strip, strip_);
    canvas.fill(strip_, strip.tl(), color);
  }
}

}  // namespace mazesolve
