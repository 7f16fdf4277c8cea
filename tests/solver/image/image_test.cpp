// The samplers, on every layout and instruction set, against plain forms; copies and poses.
#include "image/sample.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <list>
#include <opencv2/core.hpp>
#include <utility>
#include <vector>

#include "../targets.hpp"
#include "image/copy.hpp"
#include "image/luma.hpp"
#include "image/wrap.hpp"
#include "simulate/frame.hpp"
// Check comes last.
#include "../suite.hpp"

namespace mazesolve {
namespace {

/// Random bytes that end, or begin, at a page that cannot be read.
class FencedBytes {
 public:
  FencedBytes(std::size_t count, cv::RNG& random) {
    const auto page = static_cast<std::size_t>(getpagesize());
    const std::size_t usable = (count + page - 1) / page * page;
    size_ = usable + 2 * page;
    pages_ = static_cast<uchar*>(mmap(nullptr, size_, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0));
    ck_assert_int_eq(mprotect(pages_ + page, usable, PROT_READ | PROT_WRITE), 0);
    data_ = pages_ + page + (random.uniform(0, 4) == 0 ? 0 : usable - count);
    std::generate_n(data_, count, [&] { return static_cast<uchar>(random); });
  }
  ~FencedBytes() { munmap(pages_, size_); }
  FencedBytes(const FencedBytes&) = delete;
  FencedBytes& operator=(const FencedBytes&) = delete;

  [[nodiscard]] uchar* data() const { return data_; }

 private:
  uchar* pages_;
  uchar* data_;
  std::size_t size_;
};

struct Layout {
  ColorModel model;
  int pixel_stride;
  std::array<int, 4> bytes;  ///< of the three channels and alpha within a pixel
};
constexpr int kPlane = -1;  // in a plane of its own
constexpr int kNone = -2;
constexpr std::array<Layout, 13> kLayouts{{
    {ColorModel::kGray, 1, {0, kNone, kNone, kNone}},
    {ColorModel::kGray, 2, {0, kNone, kNone, 1}},
    {ColorModel::kYuv, 1, {0, kPlane, kPlane, kNone}},
    {ColorModel::kYuv, 1, {0, kPlane, kPlane, kPlane}},
    {ColorModel::kYuv, 2, {0, kPlane, kPlane, kNone}},
    {ColorModel::kYuv, 2, {1, kPlane, kPlane, kNone}},
    {ColorModel::kYuv, 4, {1, 2, 3, 0}},
    {ColorModel::kRgb, 1, {0, kPlane, kPlane, kNone}},
    {ColorModel::kRgb, 3, {2, 1, 0, kNone}},
    {ColorModel::kRgb, 4, {0, 1, 2, kNone}},
    {ColorModel::kRgb, 4, {3, 2, 1, kNone}},
    {ColorModel::kRgb, 4, {2, 1, 0, 3}},
    {ColorModel::kRgb, 4, {1, 2, 3, 0}},
}};
constexpr int kTrials = 8 * kLayouts.size();

/// A frame of noise, of a random size, range and row order.
struct NoiseFrame {
  explicit NoiseFrame(int trial) : random(trial + 1) {
    const Layout& layout = kLayouts.at(trial % kLayouts.size());
    const int longest = std::array{20, 150, 300, 4500}.at(trial / kLayouts.size() % 4);
    image.width = random.uniform(kMinFrameSide, longest);
    image.height = random.uniform(kMinFrameSide, std::min(longest, 100));
    image.model = layout.model;
    image.colorimetry.full_range = random.uniform(0, 2) == 0;
    const Channel pixels = plane(layout.pixel_stride, 0);
    for (int i = 0; i < 4; ++i) {
      Channel& channel = i < 3 ? image.channels.at(i) : image.alpha;
      if (layout.bytes.at(i) == kPlane) {
        channel = plane(1, i < 3 && image.model == ColorModel::kYuv ? 1 : 0);
      } else if (layout.bytes.at(i) != kNone) {
        channel = pixels;
        channel.data += layout.bytes.at(i);
      }
    }
  }

  Channel plane(int pixel_stride, int shift) {
    const std::ptrdiff_t row = std::ptrdiff_t{(image.width + shift) >> shift} * pixel_stride;
    const std::ptrdiff_t stride = row + random.uniform(0, 3);
    const std::ptrdiff_t last_row = stride * (((image.height + shift) >> shift) - 1);
    uchar* data = memory.emplace_back(last_row + row, random).data();
    if (random.uniform(0, 4) == 0) return {data + last_row, -stride, pixel_stride, shift, shift};
    return {data, stride, pixel_stride, shift, shift};
  }

  cv::RNG random;
  std::list<FencedBytes> memory;
  Image image;
};

/// Full-range luma, and U and V about zero, over white paper.
cv::Vec3f plain_yuv(const Image& frame, int x, int y) {
  const auto at = [&](const Channel& channel) -> float {
    return channel.data[(y >> channel.shift_y) * channel.row_stride +
                        std::ptrdiff_t{x >> channel.shift_x} * channel.pixel_stride];
  };
  const auto& [first, second, third] = frame.channels;
  const bool full = frame.colorimetry.full_range;
  cv::Vec3f yuv(full ? at(first) : (at(first) - 16) * 255 / 219, 0, 0);
  if (frame.model == ColorModel::kRgb) {
    const float luma = 0.299F * at(first) + 0.587F * at(second) + 0.114F * at(third);
    yuv = {luma, (at(third) - luma) * 0.564F, (at(first) - luma) * 0.713F};
  } else if (frame.model == ColorModel::kYuv) {
    const float gain = full ? 1 : 255.F / 224;
    const auto stretched = [&](float value) {
      return std::clamp((value - 128) * gain, -128.F, 127.F);
    };
    yuv = {yuv[0], stretched(at(second)), stretched(at(third))};
  }
  const float opacity = frame.alpha.data == nullptr ? 1 : at(frame.alpha) / 255;
  return yuv * opacity + cv::Vec3f(255, 0, 0) * (1 - opacity);
}

cv::Mat1b plain_shrink(const Image& frame, int factor, int row_step = 1) {
  cv::Mat1f sums = cv::Mat1f::zeros(frame.height / factor, frame.width / factor);
  for (int y = 0; y < sums.rows * factor; ++y) {
    for (int x = 0; x < sums.cols * factor; ++x) {
      sums(y / factor, x / factor) += plain_yuv(frame, x, y - y % row_step)[0];
    }
  }
  cv::Mat1b luma;
  sums.convertTo(luma, CV_8U, 1.0 / (factor * factor));
  return luma;
}

cv::Mat1b plain_sample(const Image& frame, const Pose& pose, cv::Rect area, int factor) {
  const cv::Mat1b shrunk = plain_shrink(frame, factor);
  const auto at = [&](int x, int y) -> double {
    return shrunk(std::clamp(y, 0, shrunk.rows - 1), std::clamp(x, 0, shrunk.cols - 1));
  };
  cv::Mat1b luma(area.size());
  for (int i = 0; i < area.area(); ++i) {
    const cv::Point2d half(0.5, 0.5);
    const cv::Point2d in_frame =
        pose.to_frame(area.tl() + cv::Point(i % area.width, i / area.width));
    const cv::Point2d point = (in_frame + half) / factor - half;
    const cv::Point low(cvFloor(point.x), cvFloor(point.y));
    const auto row = [&](int y) {
      return std::lerp(at(low.x, y), at(low.x + 1, y), point.x - low.x);
    };
    luma(i) = cv::saturate_cast<uchar>(std::lerp(row(low.y), row(low.y + 1), point.y - low.y));
  }
  return luma;
}

/// Turned, slightly tilted and bent, with the map's origin somewhere in the frame.
Pose random_pose(NoiseFrame& frame, double scale) {
  cv::RNG& random = frame.random;
  const double turn = random.uniform(0., 2 * CV_PI);
  const cv::Matx33d placed(scale * std::cos(turn), -scale * std::sin(turn),
                           random.uniform(0., 1.) * frame.image.width, scale * std::sin(turn),
                           scale * std::cos(turn), random.uniform(0., 1.) * frame.image.height, 0,
                           0, 1);
  Pose pose{placed * cv::Matx33d(1, 0, 0, 0, 1, 0, 5e-4, -4e-4, 1), cv::Mat2f(3, 3), 32};
  random.fill(pose.bend, cv::RNG::UNIFORM, -2, 2);
  return pose;
}

cv::Rect random_area(cv::RNG& random) {
  return {random.uniform(-40, 10), random.uniform(-40, 10), random.uniform(1, 80),
          random.uniform(1, 80)};
}

double difference(const cv::Mat& first, const cv::Mat& second) {
  return cv::norm(first, second, cv::NORM_INF);
}

START_TEST(shrinking_takes_the_mean_of_blocks) {
  const NoiseFrame frame(_i);
  for (int factor = 1; factor <= std::min({32, frame.image.width, frame.image.height});
       factor *= 2) {
    const cv::Mat1b expected = plain_shrink(frame.image, factor);
    test::on_every_target([&](const char* target) {
      cv::Mat1b luma;
      shrink_luma(frame.image, factor, luma);
      ck_assert_msg(difference(luma, expected) <= 1, "%s, by %d", target, factor);
    });
  }
}
END_TEST

START_TEST(skipping_rows_takes_the_mean_of_the_others) {
  const NoiseFrame frame(_i);
  const LumaSource source(frame.image, _i % 2 == 0 ? 3.5 : 7);
  for (int factor = 4; factor <= source.factor_for(kMaxFrameSide); factor *= 2) {
    const int row_step = _i % 2 == 0 || factor == 4 ? 2 : 4;
    const cv::Mat1b expected = plain_shrink(frame.image, factor, row_step);
    test::on_every_target([&](const char* target) {
      cv::Mat1b luma(source.size(factor));
      source.read(factor, {{}, luma.size()}, luma.data, luma.cols);
      ck_assert_msg(difference(luma, expected) <= 1, "%s, by %d", target, factor);
    });
  }
}
END_TEST

START_TEST(luma_is_interpolated_at_the_poses_scale) {
  NoiseFrame frame(_i);
  for (const double scale : {0.3, 1.0, 2.0, 4.0}) {
    const Pose pose = random_pose(frame, scale);
    const cv::Rect area = random_area(frame.random);
    const cv::Mat1b expected = plain_sample(frame.image, pose, area, cvCeil(scale));
    test::on_every_target([&](const char* target) {
      cv::Mat1b luma;
      sample_luma(frame.image, pose, area, luma);
      ck_assert_msg(difference(luma, expected) <= 2, "%s, at scale %g", target, scale);
    });
  }
}
END_TEST

START_TEST(chroma_is_the_nearest_pixels) {
  NoiseFrame frame(_i);
  const Pose pose = random_pose(frame, 1.3);
  const cv::Rect area = random_area(frame.random);
  const int step = 1 + _i % 3;
  test::on_every_target([&](const char* target) {
    cv::Mat2b chroma;
    sample_chroma(frame.image, pose, area, step, chroma);
    ck_assert_int_eq(chroma.cols, (area.width + step - 1) / step);
    for (int i = 0; i < chroma.rows * chroma.cols; ++i) {
      const cv::Point2f point =
          pose.to_frame(area.tl() + cv::Point(i % chroma.cols, i / chroma.cols) * step);
      const cv::Point pixel = point;
      if (std::max(std::abs(point.x - pixel.x), std::abs(point.y - pixel.y)) > 0.49F) continue;
      const cv::Vec3f yuv = plain_yuv(frame.image, std::clamp(pixel.x, 0, frame.image.width - 1),
                                      std::clamp(pixel.y, 0, frame.image.height - 1));
      const cv::Vec2b expected = cv::Vec2f(yuv[1] + 128, yuv[2] + 128);
      if (cv::norm(cv::Vec2i(chroma(i)) - cv::Vec2i(expected), cv::NORM_INF) > 1) {
        ck_abort_msg("%s, sample %d", target, i);
      }
    }
  });
}
END_TEST

START_TEST(a_whole_pixel_shift_copies_exactly_and_in_place) {
  cv::Mat1b picture(90, kMaxFrameSide);
  cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 256);
  const cv::Rect area(3, 5, 8100, 70);
  test::on_every_target([&](const char* target) {
    cv::Mat1b canvas = cv::Mat1b::zeros(picture.size());
    cv::Mat1b part = canvas(area);
    sample_luma(wrap(picture), {.homography = {1, 0, 7, 0, 1, -2, 0, 0, 1}, .bend = {}}, area,
                part);
    ck_assert_msg(difference(canvas(area), picture(area + cv::Point(7, -2))) == 0, "%s", target);
    ck_assert_int_eq(cv::countNonZero(canvas), cv::countNonZero(part));
  });
}
END_TEST

START_TEST(hairlines_survive_minifying) {
  const double scale = 1.2 + 0.37 * _i;
  for (int column = 100; column < 116; ++column) {
    cv::Mat1b picture(200, 200, 255);
    picture.col(column) = 0;
    cv::Mat1b luma;
    sample_luma(wrap(picture), {.homography = cv::Matx33d::diag({scale, scale, 1}), .bend = {}},
                {0, 0, cvFloor(200 / scale), 1}, luma);
    const double ink = 255.0 * luma.cols - cv::sum(luma)[0];
    ck_assert_double_gt(ink, 0.6 * 255 / scale);
  }
}
END_TEST

START_TEST(absurd_poses_read_only_the_frame) {
  NoiseFrame frame(_i);
  constexpr std::array kOddities{0.0,
                                 1e-30,
                                 -1e30,
                                 1e300,
                                 300.0,
                                 -0.03,
                                 std::numeric_limits<double>::infinity(),
                                 std::numeric_limits<double>::quiet_NaN()};
  double darkest = 0;
  cv::minMaxIdx(plain_shrink(frame.image, 1), &darkest);
  for (const double oddity : kOddities) {
    Pose pose = random_pose(frame, 1);
    pose.homography.val[frame.random.uniform(0, 9)] = oddity;
    const cv::Rect area = random_area(frame.random);
    test::on_every_target([&](const char* target) {
      cv::Mat1b luma;
      cv::Mat2b chroma;
      sample_luma(frame.image, pose, area, luma);
      sample_chroma(frame.image, pose, area, 2, chroma);
      ck_assert_msg(cv::countNonZero(luma < darkest - 1) == 0, "%s, with %g", target, oddity);
    });
  }
}
END_TEST

START_TEST(a_copied_frame_outlives_its_source) {
  cv::Mat3b picture(17, 33);
  cv::randu(picture, 0, 256);
  sim::Frame frame(picture, static_cast<sim::Format>(_i));
  const auto read = [&](const Image& image) {
    std::pair<cv::Mat1b, cv::Mat2b> planes;
    sample_luma(image, {}, {{}, picture.size()}, planes.first);
    sample_chroma(image, {}, {{}, picture.size()}, 1, planes.second);
    return planes;
  };
  const auto before = read(frame.image());
  std::vector<std::uint8_t> storage;
  const Image copy = copy_of(frame.image(), storage);
  ck_assert_uint_le(storage.size(), frame.bytes().size());
  sim::write(cv::Mat4b(picture.size(), cv::Vec4b()), frame.image());
  ck_assert(cv::norm(read(copy).first, before.first) == 0 &&
            cv::norm(read(copy).second, before.second) == 0);
}
END_TEST

START_TEST(a_pose_maps_both_ways) {
  NoiseFrame frame(_i);
  const Pose pose = random_pose(frame, 1.7);
  const cv::Point2f point = random_area(frame.random).br();
  ck_assert_double_lt(cv::norm(pose.to_map(pose.to_frame(point)) - point), 0.01);
  ck_assert_double_eq_tol(pose.scale_at({}), 1.7, 1e-4);
}
END_TEST

int run() {
  return test::run_suite("image", {{shrinking_takes_the_mean_of_blocks, kTrials},
                                   {skipping_rows_takes_the_mean_of_the_others, kTrials},
                                   {luma_is_interpolated_at_the_poses_scale, kTrials},
                                   {chroma_is_the_nearest_pixels, kTrials},
                                   {a_whole_pixel_shift_copies_exactly_and_in_place},
                                   {hairlines_survive_minifying, 20},
                                   {absurd_poses_read_only_the_frame, kTrials},
                                   {a_copied_frame_outlives_its_source, 4},
                                   {a_pose_maps_both_ways, 10}});
}

}  // namespace
}  // namespace mazesolve

int main() {
  return mazesolve::run();
}
