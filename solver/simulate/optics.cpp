// The loops over bytes keep to 16-bit arithmetic, which compilers vectorise on any CPU.
#include "simulate/optics.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "simulate/random.hpp"

namespace mazesolve::sim {
namespace {

constexpr int kChannels = 4;
constexpr int kUnitGain = 1024;
constexpr double kMostGain = 7.9;  // so that kMeshStep gains add up within 16 bits

std::uint8_t to_byte(std::int16_t value) {
  return static_cast<std::uint8_t>(std::min<std::int16_t>(std::max<std::int16_t>(value, 0), 255));
}

/// The gain at a pixel, and the grey levels that glare adds there.
class Lighting {
 public:
  explicit Lighting(const Shot& shot)
      : shot_(shot),
        size_(shot.size),
        unit_(std::min(size_.x, size_.y)),
        dark_side_(heading(radians(shot.shadow.direction))) {}

  [[nodiscard]] double gain(cv::Point2d pixel) const {
    const cv::Point2d off = offset(pixel, {}) * (2 * unit_);
    const double beyond = offset(pixel, shot_.shadow.edge).dot(dark_side_);
    const double shade = std::clamp(beyond / std::max(shot_.shadow.softness, 1e-6) + 0.5, 0.0, 1.0);
    return (1 - shot_.vignette * off.dot(off) / size_.dot(size_)) *
           (1 - shot_.shadow.depth * shade * shade * (3 - 2 * shade));
  }

  [[nodiscard]] double row_gain(int y) const {
    constexpr double kBands = 2.5;  // in a frame's height
    const double phase = shot_.flicker_phase + kTurn * kBands * y / size_.y;
    return shot_.exposure * (1 - shot_.flicker * (1 + std::sin(phase)) / 2);
  }

  [[nodiscard]] double glare(cv::Point2d pixel) const {
    if (shot_.glare.strength <= 0) return 0;
    const cv::Point2d off = offset(pixel, shot_.glare.centre) / shot_.glare.radius;
    return 255 * std::min(shot_.glare.strength * std::exp(-off.dot(off)), 1.0);
  }

 private:
  /// In shorter sides, from a `place` that is in frame widths and heights from the centre.
  [[nodiscard]] cv::Point2d offset(cv::Point2d pixel, cv::Point2d place) const {
    return (pixel - cv::Point2d((place.x + 0.5) * size_.x, (place.y + 0.5) * size_.y)) / unit_;
  }

  const Shot& shot_;
  cv::Point2d size_;
  double unit_;
  cv::Point2d dark_side_;
};

/// The light along one row of the mesh, for each byte. A pixel's fourth byte is kept at 255.
struct LightRow {
  std::vector<std::uint16_t> gain, glare;

  void measure(const Lighting& lighting, int y, int width) {
    const auto spread = [width, y](std::vector<std::uint16_t>& row, int fourth, const auto& at) {
      row.resize(static_cast<std::size_t>(width + kMeshStep) * kChannels);
      auto out = row.begin();
      int left = at(cv::Point2d(0, y));
      for (int x = 0; x < width; x += kMeshStep) {
        const int right = at(cv::Point2d(x + kMeshStep, y));
        for (int i = 0; i < kMeshStep; ++i) {
          out = std::fill_n(out, 3, (left * (kMeshStep - i) + right * i) / kMeshStep);
          *out++ = static_cast<std::uint16_t>(fourth);
        }
        left = right;
      }
    };
    const double row_gain = lighting.row_gain(y);
    spread(gain, 0, [&](cv::Point2d pixel) {
      return cvRound(kUnitGain * std::clamp(row_gain * lighting.gain(pixel), 0.0, kMostGain));
    });
    spread(glare, 255, [&](cv::Point2d pixel) { return cvRound(lighting.glare(pixel)); });
  }
};

/// Lights the row that lies `down` pixels below `above`.
void light_row(const LightRow& above, const LightRow& below, std::uint16_t down,
               std::span<std::uint8_t> bytes) {
  const auto up = static_cast<std::uint16_t>(kMeshStep - down);
  const std::uint16_t* gain_above = above.gain.data();
  const std::uint16_t* gain_below = below.gain.data();
  const std::uint16_t* glare_above = above.glare.data();
  const std::uint16_t* glare_below = below.glare.data();
  constexpr int kLift = 65536 / (kUnitGain * kMeshStep);  // the product's high half is then whole
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto gain = static_cast<std::uint16_t>(gain_above[i] * up + gain_below[i] * down);
    const auto glare = static_cast<std::uint16_t>(glare_above[i] * up + glare_below[i] * down);
    const auto lifted = static_cast<std::uint16_t>(bytes[i] * kLift);
    const auto lit = static_cast<std::uint16_t>((std::uint32_t{lifted} * gain) >> 16U);
    bytes[i] = to_byte(static_cast<std::int16_t>(lit + glare / kMeshStep));
  }
}

std::span<std::uint8_t> row_bytes(cv::Mat4b& frame, int y) {
  return {frame.ptr(y), static_cast<std::size_t>(frame.cols) * kChannels};
}

/// The mean of the frame moved by `step` one way and the other.
void double_expose(cv::Point step, cv::Mat4b& frame, cv::Mat4b& scratch) {
  const cv::Point pad(std::abs(step.x), std::abs(step.y));
  cv::copyMakeBorder(frame, scratch, pad.y, pad.y, pad.x, pad.x,
                     cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  for (int y = 0; y < frame.rows; ++y) {
    const std::uint8_t* early = scratch.ptr(pad.y + y - step.y, pad.x - step.x);
    const std::uint8_t* late = scratch.ptr(pad.y + y + step.y, pad.x + step.x);
    const auto bytes = row_bytes(frame, y);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = (early[i] + late[i] + 1) / 2;
  }
}

constexpr int kNoiseUnit = 16;     // one standard deviation in `noise_stock`
constexpr int kNoiseRuns = 16384;  // pixels: twice the widest frame, so that rows seldom match

/// Each row of a frame takes its noise from a random place in this, which fits any row.
const cv::Mat& noise_stock() {
  static const cv::Mat stock = [] {
    cv::Mat values(1, 2 * kNoiseRuns, CV_8SC4);
    seeded(0).fill(values, cv::RNG::NORMAL, cv::Scalar::all(0),
                   cv::Scalar(kNoiseUnit, kNoiseUnit, kNoiseUnit, 0));
    return values;
  }();
  return stock;
}

}  // namespace

void light(const Shot& shot, cv::Mat4b& frame) {
  const Lighting lighting(shot);
  LightRow above;
  LightRow below;
  below.measure(lighting, 0, frame.cols);
  for (int y = 0; y < frame.rows; ++y) {
    if (y % kMeshStep == 0) {
      std::swap(above, below);
      below.measure(lighting, y + kMeshStep, frame.cols);
    }
    light_row(above, below, y % kMeshStep, row_bytes(frame, y));
  }
}

void blur(const Shot& shot, cv::Mat4b& frame, cv::Mat4b& scratch) {
  // Each pass doubles the number of exposures along the smear.
  for (cv::Point2d step = shot.motion / 4; cv::Point(step) != cv::Point(); step /= 2) {
    double_expose(step, frame, scratch);
  }
  constexpr double kSharp = 0.3;  // pixels: a blur this small changes nothing
  if (shot.defocus > kSharp) {
    constexpr double kReach = 2.5;  // standard deviations, which hold 99% of the weight
    const int taps = 2 * cvCeil(kReach * shot.defocus) + 1;
    cv::GaussianBlur(frame, scratch, {taps, taps}, shot.defocus, 0,
                     cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    scratch.copyTo(frame);
  }
}

void add_noise(const Shot& shot, cv::Mat4b& frame) {
  constexpr int kShift = 7;
  constexpr double kMostNoise = 30;  // grey levels: more would overflow
  const auto gain = static_cast<std::int16_t>(std::clamp(shot.noise, 0.0, kMostNoise) *
                                              (1 << kShift) / kNoiseUnit);
  if (gain == 0) return;
  CV_Assert(frame.cols <= kNoiseRuns);
  cv::RNG random = seeded(shot.noise_seed);
  for (int y = 0; y < frame.rows; ++y) {
    const auto* noise = noise_stock().ptr<std::int8_t>(0, random.uniform(0, kNoiseRuns));
    const auto bytes = row_bytes(frame, y);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const auto scaled = static_cast<std::int16_t>(noise[i] * gain + (1 << (kShift - 1)));
      bytes[i] = to_byte(static_cast<std::int16_t>(bytes[i] + (scaled >> kShift)));
    }
  }
}

}  // namespace mazesolve::sim
