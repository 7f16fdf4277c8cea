#include "common/frame_image.hpp"

#include <algorithm>
#include <stdexcept>

#include "image/channels.hpp"

namespace mazesolve {
namespace {

constexpr const char* kVideo = GST_VIDEO_CAPS_MAKE(
    "{ I420, YV12, NV12, NV21, Y42B, Y444, YUY2, UYVY, YVYU, BGRx, RGBx, xRGB, xBGR, BGRA, RGBA, "
    "ARGB, ABGR, RGB, BGR, GRAY8 }");

/// `frame` has its video meta's size, which includes what is cropped and a decoder's padding.
GstVideoRectangle visible_area(const GstVideoFrame& frame, const GstVideoInfo& caps) {
  const GstVideoCropMeta* crop = gst_buffer_get_video_crop_meta(frame.buffer);
  if (!crop) return {0, 0, caps.width, caps.height};
  const guint width = GST_VIDEO_FRAME_WIDTH(&frame);
  const guint height = GST_VIDEO_FRAME_HEIGHT(&frame);
  const guint x = std::min(crop->x, width);
  const guint y = std::min(crop->y, height);
  return {static_cast<int>(x), static_cast<int>(y),
          static_cast<int>(std::min(crop->width, width - x)),
          static_cast<int>(std::min(crop->height, height - y))};
}

/// GStreamer checks a buffer's size against the caps, but not against a video meta's layout.
bool holds_its_planes(const GstVideoFrame& frame) {
  const auto* meta = static_cast<const GstVideoMeta*>(frame.meta);
  if (!meta || !frame.map[0].memory) return true;  // a driver's own mapping need not use the buffer
  const auto size = static_cast<gssize>(gst_buffer_get_size(frame.buffer));
  for (guint c = 0; c < GST_VIDEO_FRAME_N_COMPONENTS(&frame); ++c) {
    const auto first = static_cast<gssize>(meta->offset[GST_VIDEO_FRAME_COMP_PLANE(&frame, c)] +
                                           GST_VIDEO_FRAME_COMP_POFFSET(&frame, c));
    const gssize across =
        gssize{GST_VIDEO_FRAME_COMP_WIDTH(&frame, c) - 1} * GST_VIDEO_FRAME_COMP_PSTRIDE(&frame, c);
    const gssize down =
        gssize{GST_VIDEO_FRAME_COMP_HEIGHT(&frame, c) - 1} * GST_VIDEO_FRAME_COMP_STRIDE(&frame, c);
    if (first + down < 0 || first + across + std::max<gssize>(down, 0) >= size) return false;
  }
  return true;
}

/// An odd corner is rounded down for subsampled chroma, as `videocrop` does.
Channel channel_of(const GstVideoFrame& frame, int component, const GstVideoRectangle& area) {
  Channel channel{
      .data = GST_VIDEO_FRAME_COMP_DATA(&frame, component),
      .row_stride = GST_VIDEO_FRAME_COMP_STRIDE(&frame, component),
      .pixel_stride = GST_VIDEO_FRAME_COMP_PSTRIDE(&frame, component),
      .shift_x = static_cast<int>(GST_VIDEO_FORMAT_INFO_W_SUB(frame.info.finfo, component)),
      .shift_y = static_cast<int>(GST_VIDEO_FORMAT_INFO_H_SUB(frame.info.finfo, component))};
  channel.data = address_of(channel, area.x, area.y);
  return channel;
}

ColorModel model_of(const GstVideoInfo& info) {
  if (GST_VIDEO_INFO_IS_RGB(&info)) return ColorModel::kRgb;
  return GST_VIDEO_INFO_IS_YUV(&info) ? ColorModel::kYuv : ColorModel::kGray;
}

Colorimetry colorimetry_of(const GstVideoInfo& info) {
  const GstVideoColorRange range = info.colorimetry.range;
  Colorimetry colorimetry;
  colorimetry.full_range = range == GST_VIDEO_COLOR_RANGE_UNKNOWN
                               ? !GST_VIDEO_INFO_IS_YUV(&info)
                               : range == GST_VIDEO_COLOR_RANGE_0_255;
  double kr = 0;
  double kb = 0;
  if (gst_video_color_matrix_get_Kr_Kb(info.colorimetry.matrix, &kr, &kb)) {
    colorimetry.kr = kr;
    colorimetry.kb = kb;
  }
  return colorimetry;
}

GstVideoInfo info_of(GstSample* sample) {
  GstVideoInfo info;
  if (!gst_video_info_from_caps(&info, gst_sample_get_caps(sample))) {
    throw std::invalid_argument("the sample is not of raw video");
  }
  return info;
}

}  // namespace

Owned<GstCaps> video_caps(int least_side) {
  Owned<GstCaps> caps(gst_caps_from_string(kVideo));
  for (const char* side : {"width", "height"}) {
    gst_caps_set_simple(caps.get(), side, GST_TYPE_INT_RANGE, least_side, kMaxFrameSide, nullptr);
  }
  return caps;
}

MappedFrame::MappedFrame(GstBuffer* buffer, const GstVideoInfo& info, GstMapFlags access) {
  if (!gst_video_frame_map(&frame_, &info, buffer, access)) {
    throw std::invalid_argument("the buffer is smaller than its caps say, or cannot be mapped");
  }
  if (!holds_its_planes(frame_)) {
    gst_video_frame_unmap(&frame_);
    throw std::invalid_argument("the buffer is smaller than its video meta says");
  }
  visible_ = visible_area(frame_, info);
}

MappedFrame::MappedFrame(GstSample* sample, GstMapFlags access)
    : MappedFrame(gst_sample_get_buffer(sample), info_of(sample), access) {}

Image MappedFrame::image() const {
  const GstVideoInfo& info = frame_.info;
  Image image{.width = visible_.w,
              .height = visible_.h,
              .model = model_of(info),
              .colorimetry = colorimetry_of(info)};
  for (int component = 0; component < channel_count(image); ++component) {
    image.channels[component] = channel_of(frame_, component, visible_);
  }
  if (GST_VIDEO_INFO_HAS_ALPHA(&info)) image.alpha = channel_of(frame_, GST_VIDEO_COMP_A, visible_);
  if (info.par_n > 0 && info.par_d > 0) {
    image.pixel_aspect = static_cast<double>(info.par_n) / info.par_d;
  }
  return image;
}

}  // namespace mazesolve
