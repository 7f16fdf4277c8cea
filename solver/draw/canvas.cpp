#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>
#include <optional>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

// The part of `segment` within `box`, by Liang and Barsky's method.
std::optional<Segment> clipped(const Segment& segment, const cv::Rect2f& box) {
  const cv::Point2d from = segment.from;
  const cv::Point2d change = cv::Point2d(segment.to) - from;
  if (!std::isfinite(change.x + change.y)) return std::nullopt;
  double enter = 0;
  double leave = 1;
  const auto limit = [&](double start, double step, double low, double high) {
    if (step == 0) return start >= low && start <= high;
    enter = std::max(enter, ((step > 0 ? low : high) - start) / step);
    leave = std::min(leave, ((step > 0 ? high : low) - start) / step);
    return enter <= leave;
  };
  if (!limit(from.x, change.x, box.x, box.br().x) || !limit(from.y, change.y, box.y, box.br().y)) {
    return std::nullopt;
  }
  const auto at = [&](double share) {  // clamped, since rounding is coarse for far-off ends
    const cv::Point2f point = from + change * share;
    return cv::Point2f(std::clamp(point.x, box.x, box.br().x),
                       std::clamp(point.y, box.y, box.br().y));
  };
  return Segment{at(enter), at(leave), segment.strength};
}

Capsule to_capsule(const Segment& segment, float aspect, float reach, float coverage) {
  constexpr float kNegligible = 1e-3F;  // pixels; added to the length, it gives a dot a heading
  const cv::Point2f half = (segment.to - segment.from) * 0.5F;
  const cv::Point2f shown(std::copysign(std::abs(half.x * aspect) + kNegligible, half.x), half.y);
  const float half_length = length(shown);
  const cv::Point2f heading = shown * (1 / half_length);
  const cv::Point2f centre = segment.from + half;
  const float half_height = std::abs(half.y) + reach;
  return {.centre = centre,
          .along = {heading.x * aspect, heading.y},
          .across = {-heading.y * aspect, heading.x},
          .half_length = half_length - kNegligible,
          .half_width = std::abs(half.x),
          .run = std::abs(half.y) > kNegligible ? half.x / half.y : 0,
          .coverage = coverage * segment.strength,
          .top = std::max(static_cast<int>(centre.y - half_height + 1), 0),
          .bottom = static_cast<int>(centre.y + half_height)};
}

}  // namespace

void Canvas::stroke(std::span<const Segment> segments, float width, Argb color) {
  if (segments.empty() || !(width > 0) || opacity(color) == 0) return;
  const auto aspect = static_cast<float>(frame().pixel_aspect);
  const cv::Size2f size = area().size();
  // An edge is a pixel wide. A line thinner than that is drawn fainter instead.
  const float drawn_width = std::clamp(width, 1.F, 2.F * kMaxFrameSide);
  const float reach = (drawn_width + 1) / 2;
  const Nib nib{.reach = reach, .reach_x = reach / aspect, .slope = 1 / drawn_width};
  const float coverage = kFullCoverage * opacity(color) * std::min(width, 1.F);
  const cv::Rect2f box(-nib.reach_x, -reach, size.width + 2 * nib.reach_x, size.height + 2 * reach);

  capsules_.clear();
  for (Segment segment : segments) {
    if (!box.contains(segment.from) || !box.contains(segment.to)) {
      const std::optional<Segment> part = clipped(segment, box);
      if (!part) continue;
      segment = *part;
    }
    capsules_.push_back(to_capsule(segment, aspect, reach, coverage));
  }
  sweep(nib, to_samples(color, frame()));
}

// Goes down the bands, with a list of the capsules that reach into each.
void Canvas::sweep(const Nib& nib, const Samples& color) {
  const int bands = cv::divUp(frame().height, kBandRows);
  const auto first_band = [&](const Capsule& capsule) {
    return capsule.top <= capsule.bottom ? std::min(capsule.top / kBandRows, bands) : bands;
  };
  // A counting sort, after which each band's start has become its end.
  ends_.assign(bands + 2, 0);
  for (const Capsule& capsule : capsules_) ++ends_[first_band(capsule) + 1];
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  by_band_.resize(capsules_.size());
  for (const Capsule& capsule : capsules_) by_band_[ends_[first_band(capsule)]++] = &capsule;

  int start = 0;  // those before it have ended
  for (int band = 0; band < bands; ++band) {
    if (start == ends_[band]) continue;
    band_.top = band * kBandRows;
    band_.add(std::span(by_band_).subspan(start, ends_[band] - start), nib);
    band_.blend(color);
    int kept = ends_[band];
    for (int i = kept - 1; i >= start; --i) {  // without a branch, which would be mispredicted
      const Capsule* capsule = by_band_[kept - 1] = by_band_[i];
      kept -= capsule->bottom >= band_.top + kBandRows ? 1 : 0;
    }
    start = kept;
  }
}

void Canvas::disc(cv::Point2f centre, float radius, Argb color) {
  stroke(std::array{Segment{centre, centre}}, 2 * radius, color);
}

template <class MaskRow>
void Canvas::fill_rows(cv::Rect rectangle, Argb color, MaskRow mask_row) {
  const cv::Rect shown = rectangle & area();
  const Samples samples = to_samples(color, frame());
  for (int y = shown.y; y < shown.br().y;) {
    band_.top = y / kBandRows * kBandRows;
    for (; y < std::min(band_.top + kBandRows, shown.br().y); ++y) {
      band_.add(y - band_.top, shown.x, std::span(mask_row(shown.x, y), shown.width),
                opacity(color));
    }
    band_.blend(samples);
  }
}

void Canvas::fill(const cv::Mat1b& mask, cv::Point corner, Argb color) {
  fill_rows({corner, mask.size()}, color,
            [&](int x, int y) { return &mask(y - corner.y, x - corner.x); });
}

void Canvas::fill(cv::Rect rectangle, Argb color) {
  solid_row_.resize(frame().width, 255);
  fill_rows(rectangle, color, [&](int /*x*/, int /*y*/) { return solid_row_.data(); });
}

}  // namespace mazesolve
