#include "kiosk/origins.hpp"

#include <gst/app/gstappsrc.h>
#include <gst/video/video.h>

#include <memory>

#include "command/source.hpp"
#include "simulate/frame.hpp"
#include "support/camera.hpp"

namespace mazesolve::kiosk {
namespace {

constexpr FrameSize kSimulatedSize{1280, 720};
constexpr double kStillFps = 30;

void repeat_still(Chain& chain) {
  chain.add("imagefreeze", {{"is-live", "true"}});
  chain.add_caps(caps_for({.size = {}, .fps = kStillFps}));
}

/// A photo may have far more pixels than can be shown at a video's rate.
void shrink_to_screen(Chain& chain) {
  chain.add("videoscale", {{"method", "lanczos"}});
  chain.add_caps(gst_caps_from_string(
      "video/x-raw, width=[8, 1920], height=[8, 1920], pixel-aspect-ratio=1/1"));
}

void add_picture(Chain& chain, const cv::Mat3b& picture) {
  GstVideoInfo info;
  gst_video_info_set_format(&info, GST_VIDEO_FORMAT_BGRx, picture.cols, picture.rows);
  const sim::Frame pixels(picture, sim::Format::kBgrx);
  GstBuffer* frame = gst_buffer_new_memdup(pixels.bytes().data(), pixels.bytes().size());
  g_autoptr(GstCaps) caps = gst_video_info_to_caps(&info);
  auto* source = GST_APP_SRC(chain.add("appsrc", {{"format", "time"}}));
  gst_app_src_set_caps(source, caps);
  gst_app_src_push_buffer(source, frame);
}

}  // namespace

Origin camera_origin(const CameraConfig& camera) {
  if (camera.kind == CameraConfig::Kind::kSimulated) {
    return {[camera](Chain& chain) {
      chain.add("mazetestsrc", {{"is-live", "true"}});
      chain.add_caps(caps_for({.size = camera.size.value_or(kSimulatedSize), .fps = {}}));
      if (camera.mirror) chain.add("videoflip", {{"video-direction", "horiz"}});
    }};
  }
  using Kind = command::Input::Kind;
  auto open = [camera, source = std::unique_ptr<command::Source>()](Chain& chain) mutable {
    source =
        std::make_unique<command::Source>(chain, camera.input, camera.options(), false, nullptr);
    if (camera.input.kind != Kind::kPicture) return;
    shrink_to_screen(chain);
    repeat_still(chain);
  };
  return {std::move(open), camera.input.kind == Kind::kVideo};
}

Origin board_origin(const cv::Mat3b& picture) {
  return {[picture](Chain& chain) {
    add_picture(chain, picture);
    repeat_still(chain);
  }};
}

}  // namespace mazesolve::kiosk
