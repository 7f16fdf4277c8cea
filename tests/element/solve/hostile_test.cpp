// Any format, size, stride, picture and use: no crash, no internal fault, no write outside.
// gst-check fails a test on the GLib warning that an internal fault gives.
#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "monkey.hpp"
#include "rig.hpp"

namespace mazesolve::test {
namespace {

enum Pattern { kNoise, kChecks, kZonePlate, kStripes, kBlocks, kBlack, kWhite, kPatterns };

cv::Mat3b hostile_picture(int pattern, cv::Size size) {
  cv::Mat3b picture(size, cv::Vec3b::all(pattern == kWhite ? 255 : 0));
  if (pattern == kNoise) cv::RNG(size.area()).fill(picture, cv::RNG::UNIFORM, 0, 256);
  if (pattern == kBlocks) {
    constexpr int kSide = 7;  // pixels: as wide as a corridor that can be read
    cv::Mat1b blocks(size.height / kSide + 1, size.width / kSide + 1);
    cv::RNG(size.area()).fill(blocks, cv::RNG::UNIFORM, 0, 2);
    cv::resize(blocks, blocks, size, 0, 0, cv::INTER_NEAREST);
    picture.setTo(cv::Scalar::all(255), blocks);
  }
  if (pattern == kNoise || pattern >= kBlocks) return picture;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int ring = (x * x + y * y) / std::max(size.width, size.height);
      const int parity = pattern == kChecks ? x + y : pattern == kZonePlate ? ring : y / 3;
      picture(y, x) = cv::Vec3b::all(parity % 2 * 255);
    }
  }
  return picture;
}

/// A frame with random gaps between its rows and planes, each gap holding a known byte.
class FencedFrame {
 public:
  FencedFrame(const cv::Mat3b& picture, const GstVideoInfo& info, cv::RNG& random) : info_(info) {
    const std::vector<guint8> tight = bytes_of(to_buffer(picture, info).get());
    const int planes = GST_VIDEO_INFO_N_PLANES(&info);
    for (int plane = 0; plane < planes; ++plane) {
      const int gap = random.uniform(0, 40);
      add_fence(random.uniform(1, 200));
      offsets_[plane] = bytes_.size();
      strides_[plane] = info.stride[plane] + gap;
      const gsize end = plane + 1 < planes ? info.offset[plane + 1] : info.size;
      for (gsize row = info.offset[plane]; row < end; row += info.stride[plane]) {
        bytes_.insert(bytes_.end(), &tight[row], tight.data() + row + info.stride[plane]);
        add_fence(gap);
      }
    }
  }

  [[nodiscard]] Owned<GstBuffer> buffer() {
    Owned<GstBuffer> buffer(gst_buffer_new_memdup(bytes_.data(), bytes_.size()));
    gst_buffer_add_video_meta_full(buffer.get(), GST_VIDEO_FRAME_FLAG_NONE,
                                   GST_VIDEO_INFO_FORMAT(&info_), info_.width, info_.height,
                                   GST_VIDEO_INFO_N_PLANES(&info_), offsets_, strides_);
    return buffer;
  }

  [[nodiscard]] bool fences_stand(GstBuffer* buffer) const {
    const std::vector<guint8> bytes = bytes_of(buffer);
    return std::all_of(fences_.begin(), fences_.end(), [&](gsize i) { return bytes[i] == kFence; });
  }

 private:
  static constexpr guint8 kFence = 0xa5;

  void add_fence(int length) {
    for (int i = 0; i < length; ++i) {
      fences_.push_back(bytes_.size());
      bytes_.push_back(kFence);
    }
  }

  GstVideoInfo info_;
  std::vector<guint8> bytes_;
  std::vector<gsize> fences_;
  gsize offsets_[GST_VIDEO_MAX_PLANES] = {};
  int strides_[GST_VIDEO_MAX_PLANES] = {};
};

cv::Size any_size(cv::RNG& random) {
  const auto side = [&] {
    return random.uniform(0, 2) ? random.uniform(8, 24) : random.uniform(8, 300);
  };
  const int width = side();
  return {width, side()};
}

/// A maze, often one that touches or crosses the frame's edges.
cv::Mat3b any_maze(cv::RNG& random) {
  const sim::MazeSpec spec{.shape = static_cast<sim::Shape>(random.uniform(0, 4)),
                           .cells = random.uniform(5, 10),
                           .seed = random.next(),
                           .ends = static_cast<sim::Ends>(random.uniform(0, 5))};
  const int width = random.uniform(200, 340);
  Still still(spec, {width, random.uniform(200, 260)});
  still.shot.fill = random.uniform(0.6, 1.05);
  still.shot.roll = random.uniform(-10, 10);
  return still.picture();
}

void assert_finite(const Output& output) {
  for (const char* name : {"corners", "homography", "start", "goal", "path", "sheet-path"}) {
    for (const double number : doubles_of(output.fields(), name)) {
      if (!std::isfinite(number)) ck_abort_msg("%s holds %f", name, number);
    }
  }
  ck_assert(std::isfinite(output.real("length")) && std::isfinite(output.real("seen-length")));
}

GST_START_TEST(survives_any_frames_and_any_use) {
  cv::RNG random(1000 + __i__);
  Rig rig;
  for (int shot = 0; shot < 5; ++shot) {
    const int pattern = random.uniform(0, 2 * kPatterns);
    const cv::Mat3b picture =
        pattern < kPatterns ? hostile_picture(pattern, any_size(random)) : any_maze(random);
    const GstVideoInfo info = video_info(picture.size(), kFormats[random.next() % kFormats.size()]);
    FencedFrame frame(picture, info, random);
    Monkey monkey(rig.element(), picture.size(), random.next());
    for (int i = 0; i < 8; ++i) {
      const Output output = rig.push(frame.buffer(), info);
      ck_assert_msg(frame.fences_stand(output.buffer.get()), "wrote outside a %dx%d %s frame",
                    info.width, info.height, GST_VIDEO_INFO_NAME(&info));
      assert_finite(output);
      for (int action = 0; action < 6; ++action) monkey.act();
    }
  }
}
GST_END_TEST

GST_START_TEST(sees_no_maze_in_large_hostile_frames) {
  const cv::Size sizes[] = {{3840, 2160}, {8192, 8}, {8, 8192}};
  for (const cv::Size size : sizes) {
    const GstVideoInfo info = video_info(size, GST_VIDEO_FORMAT_NV12);
    const Owned<GstBuffer> frame = to_buffer(hostile_picture(__i__, size), info);
    Rig rig;
    for (int i = 0; i < 2; ++i) {
      ck_assert(rig.push(Owned<GstBuffer>(gst_buffer_copy(frame.get())), info).path().empty());
    }
  }
}
GST_END_TEST

int run() {
  return run_element_suite("hostile",
                           {
                               ELEMENT_CASE(survives_any_frames_and_any_use, scaled(40)),
                               ELEMENT_CASE(sees_no_maze_in_large_hostile_frames, kPatterns),
                           });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
