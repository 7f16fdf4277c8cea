// Lines and masks in every layout and on every vector target, against a sample-by-sample oracle.
#include "draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <opencv2/core.hpp>
#include <vector>

#include "../targets.hpp"
#include "image/channels.hpp"

#include "../suite.hpp"

namespace mazesolve {
namespace {

struct Placement {
  int plane = -1;  ///< -1 for a channel that is absent
  int offset = 0;
  int pixel_stride = 1;
  int shift_x = 0;
  int shift_y = 0;
};

struct Layout {
  ColorModel model;
  std::array<Placement, 4> placements;
};

const std::array<Layout, 13> kLayouts{{
    {ColorModel::kGray, {{{0}}}},
    {ColorModel::kYuv, {{{0}, {1, 0, 1, 1, 1}, {2, 0, 1, 1, 1}}}},       // I420
    {ColorModel::kYuv, {{{0}, {1, 0, 2, 1, 1}, {1, 1, 2, 1, 1}}}},       // NV12
    {ColorModel::kYuv, {{{0}, {1, 1, 2, 1, 1}, {1, 0, 2, 1, 1}}}},       // NV21
    {ColorModel::kYuv, {{{0}, {1, 0, 1, 1}, {2, 0, 1, 1}}}},             // Y42B
    {ColorModel::kYuv, {{{0}, {1}, {2}}}},                               // Y444
    {ColorModel::kYuv, {{{0, 0, 2}, {0, 1, 4, 1}, {0, 3, 4, 1}}}},       // YUY2
    {ColorModel::kYuv, {{{0, 1, 2}, {0, 0, 4, 1}, {0, 2, 4, 1}}}},       // UYVY
    {ColorModel::kRgb, {{{0, 0, 3}, {0, 1, 3}, {0, 2, 3}}}},             // RGB
    {ColorModel::kRgb, {{{0, 2, 4}, {0, 1, 4}, {0, 0, 4}}}},             // BGRx
    {ColorModel::kRgb, {{{0, 1, 4}, {0, 2, 4}, {0, 3, 4}}}},             // xRGB
    {ColorModel::kRgb, {{{0, 3, 4}, {0, 2, 4}, {0, 1, 4}, {0, 0, 4}}}},  // ABGR
    {ColorModel::kRgb, {{{0, 0, 6}, {0, 2, 6}, {0, 4, 6}}}},             // too wide for vectors
}};

// Random pixels in planes with no bytes to spare, so that a sanitizer sees any overrun.
struct Noise {
  Noise(const Layout& layout, cv::Size size, cv::RNG& random)
      : image{.width = size.width, .height = size.height, .model = layout.model} {
    for (int i = 0; i < 4; ++i) {
      const Placement& place = layout.placements.at(i);
      if (place.plane < 0) continue;
      std::vector<std::uint8_t>& plane = planes.at(place.plane);
      const int stride = (((size.width + 1) & ~1) >> place.shift_x) * place.pixel_stride;
      plane.resize(stride * ((size.height + place.shift_y) >> place.shift_y));
      random.fill(plane, cv::RNG::UNIFORM, 0, 256);
      channel(i) = {&plane[place.offset], stride, place.pixel_stride, place.shift_x, place.shift_y};
    }
  }
  Channel& channel(int i) { return i < 3 ? image.channels.at(i) : image.alpha; }

  std::array<std::vector<std::uint8_t>, 3> planes;
  Image image;
};

// Runs `draw` and checks that it blended `color` by `coverage`, and changed no other byte.
template <class Draw>
void check_blend(Noise& noise, const Layout& layout, const cv::Mat1f& coverage, Argb color,
                 Draw draw) {
  constexpr float kRounding = 3.5F;  // levels: coverage has seven bits, and is averaged twice
  auto expected = noise.planes;
  Canvas canvas;
  canvas.attach(noise.image);
  draw(canvas);
  const Samples samples = to_samples(color, noise.image);
  for (int i = 0; i < 4; ++i) {
    const Placement& place = layout.placements.at(i);
    if (place.plane < 0) continue;
    const cv::Size block(1 << place.shift_x, 1 << place.shift_y);
    for (int y = 0; y < coverage.rows; y += block.height) {
      for (int x = 0; x < coverage.cols; x += block.width) {
        const double share =
            opacity(color) * cv::mean(coverage(cv::Rect({x, y}, block) & canvas.area()))[0];
        const std::uint8_t* drawn = address_of(noise.channel(i), x, y);
        std::uint8_t& before =
            expected.at(place.plane)[drawn - noise.planes.at(place.plane).data()];
        if (share == 0) continue;
        if (std::abs(before + (samples.at(i) - before) * share - *drawn) > kRounding) {
          ck_abort_msg("channel %d at %d, %d", i, x, y);
        }
        before = *drawn;
      }
    }
  }
  ck_assert(expected == noise.planes);
}

cv::Mat1f stroke_coverage(std::span<const Segment> segments, float width, const Image& image) {
  cv::Mat1f coverage(image.height, image.width, 0.F);
  const auto shown = [&](cv::Point2d point) {
    return cv::Point2d(point.x * image.pixel_aspect, point.y);
  };
  for (auto pixel = coverage.begin(); pixel != coverage.end(); ++pixel) {
    for (const Segment& segment : segments) {
      const cv::Point2d line = shown(segment.to) - shown(segment.from);
      const cv::Point2d offset = shown(pixel.pos()) - shown(segment.from);
      const cv::Point2d away =
          offset - line * std::clamp(offset.dot(line) / line.dot(line), 0.0, 1.0);
      const double level = (std::pow((width + 1) / 2, 2) - away.dot(away)) / width;
      *pixel = std::max<float>(*pixel, std::min(level, 1.0) * segment.strength);
    }
  }
  return coverage;
}

START_TEST(strokes_match_the_oracle) {
  cv::RNG random(_i + 1);
  const Layout& layout = kLayouts.at(_i % kLayouts.size());
  test::on_every_target([&](const char* /*target*/) {
    Noise noise(layout, {random.uniform(8, 100), random.uniform(8, 50)}, random);
    noise.image.pixel_aspect = std::array{1.0, 1.0, 0.5, 1.4}.at(random(4));
    const auto anywhere = [&] {
      return cv::Point2f(random.uniform(-30.F, 130.F), random.uniform(-20.F, 70.F));
    };
    std::vector<Segment> segments{{anywhere(), anywhere()}};
    for (int i = 0; i < 4; ++i)
      segments.push_back({segments.back().to, anywhere(), i < 2 ? 1 : 0.5F});
    segments[1].to.y = segments[1].from.y;
    segments[2].to.x = segments[2].from.x;
    const float width = random.uniform(1.F, 12.F);
    const Argb color = random.next() | (random(2) == 0 ? kBlack : 0);
    check_blend(noise, layout, stroke_coverage(segments, width, noise.image), color,
                [&](Canvas& canvas) { canvas.stroke(segments, width, color); });
  });
}
END_TEST

START_TEST(masks_match_the_oracle) {
  cv::RNG random(_i + 1);
  const Layout& layout = kLayouts.at(_i % kLayouts.size());
  test::on_every_target([&](const char* /*target*/) {
    const cv::Size size(random.uniform(8, 100), random.uniform(8, 50));
    Noise noise(layout, size, random);
    cv::Mat1b mask(40, 70);
    random.fill(mask, cv::RNG::UNIFORM, -100, 400, true);
    const cv::Point corner(random.uniform(-20, 8), random.uniform(-20, 8));
    const cv::Rect shown = cv::Rect(corner, mask.size()) & cv::Rect({}, size);
    cv::Mat1f coverage(size, 0.F);
    mask(shown - corner).convertTo(coverage(shown), CV_32F, 1.0 / 255);
    const Argb color = random.next();
    check_blend(noise, layout, coverage, color,
                [&](Canvas& canvas) { canvas.fill(mask, corner, color); });
  });
}
END_TEST

START_TEST(far_off_and_broken_points_are_clipped) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  cv::RNG random(1);
  Noise noise(kLayouts[2], {40, 24}, random);
  const std::vector<Segment> segments{
      {{-1e9F, 10}, {1e9F, 10}},      {{5, 5}, {NAN, 7}},
      {{kInfinity, 3}, {4, 4}},       {{-kInfinity, 3}, {kInfinity, 3}},
      {{3e38F, 3e38F}, {3e38F, -50}}, {{-500, -500}, {900, -400}}};
  check_blend(noise, kLayouts[2], stroke_coverage({segments.data(), 1}, 3, noise.image), kWhite,
              [&](Canvas& canvas) { canvas.stroke(segments, 3, kWhite); });
}
END_TEST

START_TEST(red_follows_the_colorimetry) {
  const auto red = [](Colorimetry colorimetry) {
    return to_samples(0xffff0000, {.model = ColorModel::kYuv, .colorimetry = colorimetry});
  };
  ck_assert((red({0.2126, 0.0722, false}) == Samples{63, 102, 240, 255}));
  ck_assert((red({0.299, 0.114, false}) == Samples{81, 90, 240, 255}));
  ck_assert((red({0.299, 0.114, true}) == Samples{76, 85, 255, 255}));
}
END_TEST

int run() {
  return test::run_suite("canvas", {{strokes_match_the_oracle, 6 * kLayouts.size()},
                                    {masks_match_the_oracle, 2 * kLayouts.size()},
                                    {far_off_and_broken_points_are_clipped},
                                    {red_follows_the_colorimetry}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
