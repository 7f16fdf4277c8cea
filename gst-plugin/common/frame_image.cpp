#include "common/frame_image.hpp"

#include <algorithm>
#include <stdexcept>

namespace mazesolve {
namespace {

/// The crop meta's rectangle, kept inside the frame; or the whole frame.
GstVideoRectangle visible_area(const GstVideoFrame& frame) {
  const guint width = GST_VIDEO_FRAME_WIDTH(&frame);
  const guint height = GST_VIDEO_FRAME_HEIGHT(&frame);
  const GstVideoCropMeta* crop = gst_buffer_get_video_crop_meta(frame.buffer);
  if (!crop) return {0, 0, static_cast<int>(width), static_cast<int>(height)};
  const guint x = std::min(crop->x, width);
  const guint y = std::min(crop->y, height);
  return {static_cast<int>(x), static_cast<int>(y),
          static_cast<int>(std::min(crop->width, width - x)),
          static_cast<int>(std::min(crop->height, height - y))};
}

/// An odd corner is rounded down for subsampled chroma, as `videocrop` does.
Channel channel_of(const GstVideoFrame& frame, int component, const GstVideoRectangle& area) {
  Channel channel{
      .data = GST_VIDEO_FRAME_COMP_DATA(&frame, component),
      .row_stride = GST_VIDEO_FRAME_COMP_STRIDE(&frame, component),
      .pixel_stride = GST_VIDEO_FRAME_COMP_PSTRIDE(&frame, component),
      .shift_x = static_cast<int>(GST_VIDEO_FORMAT_INFO_W_SUB(frame.info.finfo, component)),
      .shift_y = static_cast<int>(GST_VIDEO_FORMAT_INFO_H_SUB(frame.info.finfo, component))};
  channel.data += (area.y >> channel.shift_y) * channel.row_stride +
                  (area.x >> channel.shift_x) * channel.pixel_stride;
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

}  // namespace

Image image_of(const GstVideoFrame& frame) {
  const GstVideoInfo& info = frame.info;
  const GstVideoRectangle area = visible_area(frame);
  Image image{.width = area.w,
              .height = area.h,
              .model = model_of(info),
              .colorimetry = colorimetry_of(info)};
  const int colors = image.model == ColorModel::kGray ? 1 : 3;
  for (int component = 0; component < colors; ++component) {
    image.channels[component] = channel_of(frame, component, area);
  }
  if (GST_VIDEO_INFO_HAS_ALPHA(&info)) image.alpha = channel_of(frame, GST_VIDEO_COMP_A, area);
  if (info.par_n > 0 && info.par_d > 0) {
    image.pixel_aspect = static_cast<double>(info.par_n) / info.par_d;
  }
  return image;
}

MappedFrame::MappedFrame(GstBuffer* buffer, const GstVideoInfo& info, GstMapFlags access) {
  if (!gst_video_frame_map(&frame_, &info, buffer, access)) {
    throw std::invalid_argument("the buffer is smaller than its caps say, or cannot be mapped");
  }
}

}  // namespace mazesolve
