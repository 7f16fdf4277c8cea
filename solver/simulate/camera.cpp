#include "simulate/camera.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <opencv2/imgproc.hpp>

#include "simulate/optics.hpp"
#include "simulate/props.hpp"

namespace mazesolve::sim {
namespace {

/// A pixel's four bytes, each in 16 bits of its own, so that one multiplication weighs them all.
using Lanes = std::uint64_t;
constexpr Lanes kLowBytes = 0x00ff00ff00ff00ff;
constexpr Lanes kHalves = 0x0080008000800080;

Lanes load(const cv::Vec4b& pixel) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, pixel.val, sizeof bytes);
  return (bytes | Lanes{bytes} << 24U) & kLowBytes;
}

void store(Lanes lanes, cv::Vec4b& pixel) {
  const auto bytes = static_cast<std::uint32_t>(lanes | lanes >> 24U);
  std::memcpy(pixel.val, &bytes, sizeof bytes);
}

/// `share` of `b` is in 256ths.
Lanes mix(Lanes a, Lanes b, Lanes share) {
  return ((a << 8U) + (b - a) * share + kHalves) >> 8U & kLowBytes;
}

/// Texture positions are in 65536ths of a pixel.
constexpr int kFraction = 16;
using Fixed = cv::Point2l;

Fixed to_fixed(cv::Point2f point) {
  constexpr float kOne = 1 << kFraction;
  return {static_cast<std::int64_t>(point.x * kOne), static_cast<std::int64_t>(point.y * kOne)};
}

/// Where a frame pixel falls in the two textures.
struct Node {
  Fixed paper, desk;
};

Node between(const Node& a, const Node& b, int step) {
  return {a.paper + (b.paper - a.paper) * step / kMeshStep,
          a.desk + (b.desk - a.desk) * step / kMeshStep};
}

/// Reads the paper and the desk behind it.
class Textures {
 public:
  /// `paper` is opaque but for its `border`, and empty when there is no sheet.
  Textures(const cv::Mat4b& paper, int border, const cv::Mat4b& desk)
      : paper_(paper.ptr<cv::Vec4b>()),
        stride_(paper.cols),
        desk_(desk[0]),
        whole_(fixed_area(paper.size(), 0)),
        opaque_(fixed_area(paper.size(), border)) {}

  /// The pixels from `left` up to `right`.
  void read_span(const Node& left, const Node& right, std::span<cv::Vec4b> pixels) const {
    const Fixed paper_step = (right.paper - left.paper) / kMeshStep;
    const Fixed desk_step = (right.desk - left.desk) / kMeshStep;
    Node at = left;
    if (opaque_.contains(left.paper) && opaque_.contains(right.paper)) {
      for (cv::Vec4b& pixel : pixels) {
        store(paper_at(at.paper), pixel);
        at.paper += paper_step;
      }
      return;
    }
    for (cv::Vec4b& pixel : pixels) {
      std::memcpy(pixel.val, desk_at(at.desk).val, sizeof pixel);
      if (whole_.contains(at.paper)) {
        const Lanes desk = load(pixel);
        const Lanes paper = paper_at(at.paper);
        store(paper, pixel);
        // The border is black, so the paper's colours are already weighed by its opacity.
        store(paper + mix(desk, 0, pixel[3] + (pixel[3] == 0 ? 0 : 1)), pixel);
      }
      at.paper += paper_step;
      at.desk += desk_step;
    }
  }

 private:
  static cv::Rect_<std::int64_t> fixed_area(cv::Size size, std::int64_t inset) {
    constexpr std::int64_t kOne = 1 << kFraction;
    return {inset * kOne, inset * kOne, (size.width - 1 - 2 * inset) * kOne,
            (size.height - 1 - 2 * inset) * kOne};
  }

  [[nodiscard]] Lanes paper_at(Fixed at) const {
    const cv::Vec4b* above = paper_ + (at.y >> kFraction) * stride_ + (at.x >> kFraction);
    const cv::Vec4b* below = above + stride_;
    const Lanes right = at.x >> 8 & 255;
    return mix(mix(load(above[0]), load(above[1]), right),
               mix(load(below[0]), load(below[1]), right), at.y >> 8 & 255);
  }

  [[nodiscard]] const cv::Vec4b& desk_at(Fixed at) const {
    constexpr int kWrap = kWoodSide - 1;
    return desk_[(at.y >> kFraction & kWrap) * kWoodSide + (at.x >> kFraction & kWrap)];
  }

  const cv::Vec4b* paper_;
  std::ptrdiff_t stride_;
  const cv::Vec4b* desk_;
  cv::Rect_<std::int64_t> whole_, opaque_;
};

/// The paper is painted a little finer than the frame shows it, so that it is sharp and does not
/// alias; and in steps of a third of an octave, so that it is seldom painted again.
float paper_scale(const Sheet& sheet, const Projection& projection) {
  constexpr float kSmallest = 8;    // pixels along the longer side
  constexpr float kLargest = 6000;  // the same: some 150 MB
  const float seen = projection.scale_at((sheet.bounds().tl() + sheet.bounds().br()) / 2);
  const auto side = static_cast<float>(std::max(sheet.size().width, sheet.size().height));
  return std::clamp(std::exp2(std::ceil(3 * std::log2(seen)) / 3), kSmallest / side,
                    kLargest / side);
}

}  // namespace

void Camera::paint_paper(const Sheet& sheet, float scale) {
  constexpr float kShadowWidth = 0.012F;  // as a share of the sheet's
  constexpr int kShadowOpacity = 90;      // in 255ths, at the paper's edge
  std::vector<Stroke> overlay = sheet.overlay();
  const cv::Size size = canvas_size(sheet.drawing(), scale);
  if (scale != scale_ || sheet.drawing() != drawing_) {
    drawing_ = sheet.drawing();
    scale_ = scale;
    border_ = 1 + cvRound(kShadowWidth * static_cast<float>(size.width));
    bare_.create(size.height + 2 * border_, size.width + 2 * border_);
    for (int ring = 0; ring < border_; ++ring) {
      const int opacity = kShadowOpacity * ring * ring / (border_ * border_);
      cv::rectangle(bare_, cv::Rect(ring, ring, bare_.cols - 2 * ring, bare_.rows - 2 * ring),
                    cv::Scalar(0, 0, 0, opacity));
    }
    cv::Mat4b inner = bare_({{border_, border_}, size});
    paint(drawing_, scale, inner);
  } else if (overlay == overlay_) {
    return;
  }
  overlay_ = std::move(overlay);
  bare_.copyTo(paper_);
  cv::Mat4b inner = paper_({{border_, border_}, size});
  for (const Stroke& stroke : overlay_) paint(stroke, scale, inner);
}

void Camera::project(const Sheet& sheet, const Shot& shot, cv::Mat4b& frame) {
  const Projection projection(sheet, shot);
  if (shot.sheet_present) paint_paper(sheet, paper_scale(sheet, projection));
  if (desk_.empty() || shot.desk != desk_color_) {
    desk_color_ = shot.desk;
    desk_ = wood(shot.desk);
  }
  // A tile of wood is as high as the maze is wide, and drawn out along its grain.
  constexpr float kGrainStretch = 4;
  const float wood_scale = kWoodSide / sheet.bounds().width;
  const float inset = static_cast<float>(border_) + (scale_ - 1) / 2;
  const auto measure = [&](int y, std::vector<Node>& nodes) {
    nodes.clear();
    for (int x = 0; x < frame.cols + kMeshStep; x += kMeshStep) {
      const cv::Point2f pixel = cv::Point(x, y);
      const cv::Point2f desk = projection.to_desk(pixel) * wood_scale;
      nodes.push_back({to_fixed(projection.to_sheet(pixel) * scale_ + cv::Point2f(inset, inset)),
                       to_fixed({desk.x / kGrainStretch, desk.y})});
    }
  };

  const Textures textures(shot.sheet_present ? paper_ : cv::Mat4b(), border_, desk_);
  std::vector<Node> above;
  std::vector<Node> below;
  measure(0, below);
  for (int y = 0; y < frame.rows; ++y) {
    const int down = y % kMeshStep;
    if (down == 0) {
      std::swap(above, below);
      measure(y + kMeshStep, below);
    }
    Node left = between(above[0], below[0], down);
    for (int x = 0, node = 1; x < frame.cols; x += kMeshStep, ++node) {
      const Node right = between(above[node], below[node], down);
      const auto count = static_cast<std::size_t>(std::min(kMeshStep, frame.cols - x));
      textures.read_span(left, right, {frame[y] + x, count});
      left = right;
    }
  }
  if (shot.hand) paint_hand(*shot.hand, sheet, projection, frame);
}

void Camera::film(const Sheet& sheet, const Shot& shot, cv::Mat4b& frame) {
  frame.create(shot.size);
  project(sheet, shot, frame);
  light(shot, frame);
  blur(shot, frame, scratch_);
  add_noise(shot, frame);
}

cv::Mat3b Camera::film(const Sheet& sheet, const Shot& shot) {
  film(sheet, shot, frame_);
  cv::Mat3b picture;
  cv::cvtColor(frame_, picture, cv::COLOR_BGRA2BGR);
  return picture;
}

}  // namespace mazesolve::sim
