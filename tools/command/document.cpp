#include "command/document.hpp"

#include <gst/video/video.h>

#include <algorithm>
#include <format>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "command/fault.hpp"
#include "command/picture.hpp"
#include "command/report.hpp"
#include "common/frame_image.hpp"

namespace mazesolve::command {
namespace {

/// Borrows a frame that has one plane.
cv::Mat as_matrix(const MappedFrame& mapped) {
  const GstVideoFrame& frame = mapped.planes();
  return {frame.info.height, frame.info.width, CV_8UC(GST_VIDEO_FRAME_COMP_PSTRIDE(&frame, 0)),
          frame.data[0], static_cast<std::size_t>(frame.info.stride[0])};
}

Owned<GstSample> resized(GstSample* frame, FrameSize size) {
  const MappedFrame source(frame);
  const GstVideoInfo& before = source.planes().info;
  GstVideoInfo info;
  gst_video_info_set_format(&info, GST_VIDEO_INFO_FORMAT(&before), size.width, size.height);
  g_autoptr(GstBuffer) buffer = gst_buffer_new_allocate(nullptr, info.size, nullptr);
  GST_BUFFER_PTS(buffer) = 0;
  const bool shrinks = size.width < before.width || size.height < before.height;
  cv::resize(as_matrix(source), as_matrix(MappedFrame(buffer, info, GST_MAP_WRITE)),
             {size.width, size.height}, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_CUBIC);
  g_autoptr(GstCaps) caps = gst_video_info_to_caps(&info);
  return Owned<GstSample>(gst_sample_new(buffer, caps, nullptr, nullptr));
}

}  // namespace

Document::Document(const Input& input, const Options& options) : input_(input), options_(options) {
  if (!input.is_pdf) return;
  const int count = blaming(input.name, [&] { return pdf_.emplace(input.path).pages(); });
  if (count == 0) throw Fault(input.name, "the PDF has no pages, or is damaged");
  pages_ = {options.pages.first, std::min(options.pages.last, count)};
  if (pages_.first > count) {
    throw Fault(input.name, std::format("it has no page {}; the last is {}", pages_.first, count));
  }
  if (pages_.count() > kMostPages) {
    throw Fault(input.name,
                std::format("{} pages are over the limit of {}; choose some with --page",
                            pages_.count(), kMostPages));
  }
}

int Document::only_page() const {
  if (pages_.count() == 1) return pages_.first;
  throw Fault(input_.name,
              std::format("{} pages do not go into one picture, video or map; choose one with "
                          "--page, or let -o be a .pdf",
                          pages_.count()));
}

Owned<GstSample> Document::frame_of(int page) const {
  return blaming(name_of(page), [&] {
    Owned<GstSample> frame = pdf_ ? pdf_->render(page, options_.dpi) : decode_picture();
    if (options_.size) frame = resized(frame.get(), *options_.size);
    if (options_.mirror) {
      const MappedFrame mapped(frame.get(), GST_MAP_READWRITE);
      cv::flip(as_matrix(mapped), as_matrix(mapped), 1);
    }
    return frame;
  });
}

Owned<GstSample> Document::decode_picture() const {
  bool halved = false;
  Owned<GstSample> picture = load_picture(input_.path, &halved);
  if (!halved || options_.size) return picture;
  const std::string excess = std::format("it is over {} pixels a side, so ", kMaxFrameSide);
  // Points given for the whole picture would land elsewhere.
  if (options_.sets("start") || options_.sets("goal")) {
    throw Fault(input_.name, excess + "give --size, and the ends in pixels of that size");
  }
  complain(input_.name + ": " + excess + "it is read at half its size");
  return picture;
}

std::string Document::name_of(int page) const {
  return pdf_ ? std::format("{}, page {}", input_.name, page) : input_.name;
}

}  // namespace mazesolve::command
