#include "common/cameras.hpp"

#include <gst/video/video.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace mazesolve {
namespace {

constexpr int kWidth = 1280;  // enough for a fine maze at arm's length
constexpr int kHeight = 720;
constexpr int kFps = 30;
constexpr double kFluentFps = 14.9;  // 15, however it is rounded

const GstVideoFormatInfo& format_of(const GstStructure* mode) {
  const char* name = gst_structure_get_string(mode, "format");
  return *gst_video_format_get_info(name != nullptr ? gst_video_format_from_string(name)
                                                    : GST_VIDEO_FORMAT_UNKNOWN);
}

bool is_grey(const GstStructure* mode) {
  return GST_VIDEO_FORMAT_INFO_IS_GRAY(&format_of(mode));
}

/// Lower is better.
auto rank(const GstStructure* mode) {
  int width = kWidth;
  int height = kHeight;
  int frames = kFps;  // libcamera lists no rates
  int seconds = 1;
  gst_structure_get_int(mode, "width", &width);
  gst_structure_get_int(mode, "height", &height);
  gst_structure_get_fraction(mode, "framerate", &frames, &seconds);
  const double fps = static_cast<double>(frames) / seconds;
  const double size_error =
      std::abs(std::log(1.0 * width / kWidth)) + std::abs(std::log(1.0 * height / kHeight));
  const GstVideoFormat format = format_of(mode).format;
  const bool is_usual = format == GST_VIDEO_FORMAT_NV12 || format == GST_VIDEO_FORMAT_YUY2;
  // JPEG leaves room on a USB 2 bus for a second camera.
  return std::tuple(is_grey(mode), fps < kFluentFps, size_error, std::abs(fps - kFps),
                    !gst_structure_has_name(mode, "image/jpeg"), !is_usual);
}

/// Drops all but the format, the size and the rate.
gboolean is_mode_field(GQuark field, GValue* /*value*/, gpointer /*unused*/) {
  constexpr const char* kFields[] = {"format", "width", "height", "framerate", nullptr};
  return g_strv_contains(kFields, g_quark_to_string(field));
}

/// Raw video and JPEG, in the sizes and rates of `wanted`.
Owned<GstCaps> acceptable(const GstCaps* wanted) {
  constexpr const char* kEncodings = "image/jpeg; video/x-raw";
  if (!wanted || gst_caps_is_any(wanted)) return Owned<GstCaps>(gst_caps_from_string(kEncodings));
  GstCaps* all = gst_caps_new_empty();
  for (guint i = 0; i < gst_caps_get_size(wanted); ++i) {
    GstCaps* some = gst_caps_from_string(kEncodings);
    for (const char* field : {"width", "height", "framerate"}) {
      const GValue* value = gst_structure_get_value(gst_caps_get_structure(wanted, i), field);
      if (value != nullptr) gst_caps_set_value(some, field, value);
    }
    all = gst_caps_merge(all, some);
  }
  return Owned<GstCaps>(all);
}

Owned<GstStructure> nearest_in(const GstStructure* modes) {
  Owned<GstStructure> mode(gst_structure_copy(modes));
  gst_structure_filter_and_map_in_place(mode.get(), is_mode_field, nullptr);
  for (const auto& [field, target] : {std::pair("width", kWidth), {"height", kHeight}}) {
    if (gst_structure_has_field(mode.get(), field)) {
      gst_structure_fixate_field_nearest_int(mode.get(), field, target);
    }
  }
  if (gst_structure_has_field(mode.get(), "framerate")) {
    gst_structure_fixate_field_nearest_fraction(mode.get(), "framerate", kFps, 1);
  }
  gst_structure_fixate(mode.get());
  return mode;
}

std::string path_of(GstDevice* device) {
  const Owned<GstStructure> properties(gst_device_get_properties(device));
  if (!properties) return "";
  const char* path = gst_structure_get_string(properties.get(), "device.path");
  if (path == nullptr) path = gst_structure_get_string(properties.get(), "api.v4l2.path");
  return path != nullptr ? path : "";
}

}  // namespace

Owned<GstCaps> choose_mode(const GstCaps* offered, const GstCaps* wanted) {
  const Owned<GstCaps> modes(gst_caps_intersect_full(
      const_cast<GstCaps*>(offered), acceptable(wanted).get(), GST_CAPS_INTERSECT_FIRST));
  Owned<GstStructure> best;
  for (guint i = 0; i < gst_caps_get_size(modes.get()); ++i) {
    Owned<GstStructure> mode = nearest_in(gst_caps_get_structure(modes.get(), i));
    if (!best || rank(mode.get()) < rank(best.get())) best = std::move(mode);
  }
  return Owned<GstCaps>(best ? gst_caps_new_full(best.release(), nullptr) : nullptr);
}

std::vector<Camera> find_cameras() {
  g_autoptr(GstDeviceMonitor) monitor = gst_device_monitor_new();
  if (gst_device_monitor_add_filter(monitor, "Video/Source", nullptr) == 0) return {};
  g_autoptr(GList) devices = gst_device_monitor_get_devices(monitor);
  std::vector<Camera> cameras;
  for (GList* item = devices; item != nullptr; item = item->next) {
    Camera camera;
    camera.device.reset(GST_DEVICE(item->data));
    camera.name = Owned<gchar>(gst_device_get_display_name(camera.device.get())).get();
    camera.path = path_of(camera.device.get());
    camera.modes.reset(gst_device_get_caps(camera.device.get()));
    if (camera.modes) camera.best_mode = choose_mode(camera.modes.get());
    if (camera.best_mode) cameras.push_back(std::move(camera));
  }
  // Comparing lengths first puts /dev/video2 before /dev/video10.
  const auto order = [](const Camera& camera) {
    return std::tuple(is_grey(gst_caps_get_structure(camera.best_mode.get(), 0)),
                      camera.path.size(), camera.path, camera.name);
  };
  std::sort(cameras.begin(), cameras.end(),
            [&](const Camera& a, const Camera& b) { return order(a) < order(b); });
  for (std::size_t i = 0; i < cameras.size(); ++i) cameras[i].id = "camera:" + std::to_string(i);
  return cameras;
}

bool is_camera_id(const std::string& name) {
  return g_regex_match_simple("^camera(:[0-9]+)?$", name.c_str(), G_REGEX_RAW, {});
}

}  // namespace mazesolve
