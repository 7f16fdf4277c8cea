#include "testsrc/element.hpp"

#include <gst/base/gstpushsrc.h>
#include <gst/video/video.h>

#include <algorithm>
#include <mutex>

#include "common/frame_image.hpp"
#include "common/guard.hpp"
#include "common/owned.hpp"
#include "testsrc/options.hpp"
#include "testsrc/studio.hpp"
#include "testsrc/timeline.hpp"

namespace mazesolve::testsrc {

/// The element's C++ members, for which GObject would run no constructors.
struct Parts {
  std::mutex mutex;  ///< guards the next three; nothing else is locked under it
  Options options;
  Timeline timeline;
  GstVideoInfo info{};

  Studio studio;  ///< the streaming thread's
};

}  // namespace mazesolve::testsrc

using mazesolve::guarded;
using mazesolve::Owned;
using mazesolve::testsrc::Options;
using mazesolve::testsrc::Parts;
using mazesolve::testsrc::Property;

struct GstMazeTestSrc {
  GstPushSrc parent;
  Parts* parts;
};

struct GstMazeTestSrcClass {
  GstPushSrcClass parent;
};

G_DEFINE_TYPE(GstMazeTestSrc, gst_maze_test_src, GST_TYPE_PUSH_SRC)
GST_ELEMENT_REGISTER_DEFINE(mazetestsrc, "mazetestsrc", GST_RANK_NONE, gst_maze_test_src_get_type())

namespace {

Parts& parts_of(gpointer element) {
  return *static_cast<GstMazeTestSrc*>(element)->parts;
}

GstBaseSrcClass* parent_source() {
  return GST_BASE_SRC_CLASS(gst_maze_test_src_parent_class);
}

void gst_maze_test_src_finalize(GObject* object) {
  delete &parts_of(object);
  G_OBJECT_CLASS(gst_maze_test_src_parent_class)->finalize(object);
}

void gst_maze_test_src_set_property(GObject* object, guint id, const GValue* value,
                                    GParamSpec* spec) {
  Parts& parts = parts_of(object);
  std::unique_lock lock(parts.mutex);
  const bool was_live = parts.options.is_live;
  const bool valid = Property::with_id(id).set(parts.options, value);
  const bool is_live = parts.options.is_live;
  lock.unlock();
  if (is_live != was_live) gst_base_src_set_live(GST_BASE_SRC(object), is_live);
  if (!valid) g_warning("mazetestsrc: the wrong number of coordinates for \"%s\"", spec->name);
}

void gst_maze_test_src_get_property(GObject* object, guint id, GValue* value, GParamSpec*) {
  Parts& parts = parts_of(object);
  const std::scoped_lock lock(parts.mutex);
  Property::with_id(id).get(parts.options, value);
}

gboolean gst_maze_test_src_stop(GstBaseSrc* source) {
  Parts& parts = parts_of(source);
  parts.studio = {};
  const std::scoped_lock lock(parts.mutex);
  parts.timeline = {};
  return TRUE;
}

GstCaps* gst_maze_test_src_fixate(GstBaseSrc* source, GstCaps* offered) {
  // A webcam's.
  constexpr int kUsualWidth = 1280;
  constexpr int kUsualHeight = 720;
  constexpr int kUsualRate = 30;
  GstCaps* caps = gst_caps_make_writable(gst_caps_truncate(offered));
  GstStructure* fields = gst_caps_get_structure(caps, 0);
  // The camera's own format, and the one that every display takes.
  gst_structure_fixate_field_string(fields, "format", "BGRx");
  gst_structure_fixate_field_nearest_int(fields, "width", kUsualWidth);
  gst_structure_fixate_field_nearest_int(fields, "height", kUsualHeight);
  gst_structure_fixate_field_nearest_fraction(fields, "framerate", kUsualRate, 1);
  if (gst_structure_has_field(fields, "pixel-aspect-ratio")) {
    gst_structure_fixate_field_nearest_fraction(fields, "pixel-aspect-ratio", 1, 1);
  } else {
    gst_structure_set(fields, "pixel-aspect-ratio", GST_TYPE_FRACTION, 1, 1, nullptr);
  }
  return parent_source()->fixate(source, caps);
}

gboolean gst_maze_test_src_set_caps(GstBaseSrc* source, GstCaps* caps) {
  GstVideoInfo info;
  if (!gst_video_info_from_caps(&info, caps)) return FALSE;
  Parts& parts = parts_of(source);
  std::unique_lock lock(parts.mutex);
  const GstClockTime latency = parts.timeline.duration_of(1);
  parts.info = info;
  parts.timeline.set_rate(info.fps_n, info.fps_d);
  const bool new_latency = parts.timeline.duration_of(1) != latency;
  lock.unlock();
  if (new_latency && gst_base_src_is_live(source)) {
    gst_element_post_message(GST_ELEMENT(source), gst_message_new_latency(GST_OBJECT(source)));
  }
  return TRUE;
}

/// Frames come from downstream's pool if it offers one, and otherwise from a video pool.
gboolean gst_maze_test_src_decide_allocation(GstBaseSrc* source, GstQuery* query) {
  GstCaps* caps = nullptr;
  gst_query_parse_allocation(query, &caps, nullptr);
  GstVideoInfo info;
  if (!caps || !gst_video_info_from_caps(&info, caps)) return FALSE;
  if (gst_query_get_n_allocation_pools(query) == 0) {
    gst_query_add_allocation_pool(query, nullptr, 0, 0, 0);
  }
  GstBufferPool* pool = nullptr;
  guint size = 0;
  guint least = 0;
  guint most = 0;
  gst_query_parse_nth_allocation_pool(query, 0, &pool, &size, &least, &most);
  if (!pool) pool = gst_video_buffer_pool_new();
  size = std::max(size, static_cast<guint>(info.size));

  GstStructure* config = gst_buffer_pool_get_config(pool);
  gst_buffer_pool_config_set_params(config, caps, size, least, most);
  if (gst_query_find_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr)) {
    gst_buffer_pool_config_add_option(config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  }
  gst_buffer_pool_set_config(pool, config);
  gst_query_set_nth_allocation_pool(query, 0, pool, size, least, most);
  gst_object_unref(pool);
  return parent_source()->decide_allocation(source, query);
}

gboolean gst_maze_test_src_do_seek(GstBaseSrc* source, GstSegment* segment) {
  const bool reverse = segment->rate < 0;
  if (reverse && !GST_CLOCK_TIME_IS_VALID(segment->stop)) return FALSE;
  segment->time = segment->start;
  Parts& parts = parts_of(source);
  const std::scoped_lock lock(parts.mutex);
  parts.timeline.seek(segment->position, reverse);
  return TRUE;
}

/// A live source waits on the clock for the time of each frame.
void gst_maze_test_src_get_times(GstBaseSrc* source, GstBuffer* buffer, GstClockTime* start,
                                 GstClockTime* end) {
  if (!gst_base_src_is_live(source)) return;
  *start = GST_BUFFER_PTS(buffer);
  if (GST_BUFFER_DURATION_IS_VALID(buffer)) *end = *start + GST_BUFFER_DURATION(buffer);
}

GstClockTime duration_of(GstBaseSrc* source, guint64 frames) {
  Parts& parts = parts_of(source);
  const std::scoped_lock lock(parts.mutex);
  return parts.timeline.duration_of(frames);
}

gboolean answer_latency(GstBaseSrc* source, GstQuery* query) {
  const GstClockTime latency = duration_of(source, 1);
  if (!GST_CLOCK_TIME_IS_VALID(latency)) return parent_source()->query(source, query);
  gst_query_set_latency(query, gst_base_src_is_live(source), latency, GST_CLOCK_TIME_NONE);
  return TRUE;
}

gboolean answer_duration(GstBaseSrc* source, GstQuery* query) {
  GstFormat format = GST_FORMAT_UNDEFINED;
  gst_query_parse_duration(query, &format, nullptr);
  int frames = -1;
  g_object_get(source, "num-buffers", &frames, nullptr);
  if (format != GST_FORMAT_TIME || frames < 0) return parent_source()->query(source, query);
  gst_query_set_duration(query, format, static_cast<gint64>(duration_of(source, frames)));
  return TRUE;
}

gboolean answer_convert(GstBaseSrc* source, GstQuery* query) {
  GstFormat from = GST_FORMAT_UNDEFINED;
  GstFormat to = GST_FORMAT_UNDEFINED;
  gint64 given = 0;
  gint64 converted = 0;
  gst_query_parse_convert(query, &from, &given, &to, nullptr);
  Parts& parts = parts_of(source);
  const std::scoped_lock lock(parts.mutex);
  if (!parts.info.finfo || !gst_video_info_convert(&parts.info, from, given, to, &converted)) {
    return FALSE;
  }
  gst_query_set_convert(query, from, given, to, converted);
  return TRUE;
}

gboolean gst_maze_test_src_query(GstBaseSrc* source, GstQuery* query) {
  switch (GST_QUERY_TYPE(query)) {
    case GST_QUERY_LATENCY:
      return answer_latency(source, query);
    case GST_QUERY_DURATION:
      return answer_duration(source, query);
    case GST_QUERY_CONVERT:
      return answer_convert(source, query);
    default:
      return parent_source()->query(source, query);
  }
}

GstFlowReturn fill(Parts& parts, GstBuffer* buffer) {
  std::unique_lock lock(parts.mutex);
  const Options options = parts.options;
  const GstVideoInfo info = parts.info;
  const auto slot = parts.timeline.next();
  lock.unlock();
  if (!info.finfo) return GST_FLOW_NOT_NEGOTIATED;
  if (!slot) return GST_FLOW_EOS;

  GST_BUFFER_PTS(buffer) = slot->time + options.timestamp_offset;
  GST_BUFFER_DURATION(buffer) = slot->duration;
  GST_BUFFER_OFFSET(buffer) = slot->number;
  GST_BUFFER_OFFSET_END(buffer) = slot->number + 1;
  // Padding too is the same on every run, and opaque where it is taken for alpha.
  gst_buffer_memset(buffer, 0, 0xff, gst_buffer_get_size(buffer));
  const mazesolve::MappedFrame frame(buffer, info, GST_MAP_WRITE);
  parts.studio.film(options, slot->moment, frame.image());
  return GST_FLOW_OK;
}

GstFlowReturn gst_maze_test_src_fill(GstPushSrc* source, GstBuffer* buffer) {
  GstFlowReturn flow = GST_FLOW_ERROR;
  guarded(source, [&] { flow = fill(parts_of(source), buffer); });
  return flow;
}

void add_pad(GstElementClass* element) {
  const Owned<GstCaps> caps = mazesolve::video_caps(1);
  gst_caps_set_simple(caps.get(), "interlace-mode", G_TYPE_STRING, "progressive", nullptr);
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps.get()));
}

}  // namespace

static void gst_maze_test_src_class_init(GstMazeTestSrcClass* klass) {
  GObjectClass* object = G_OBJECT_CLASS(klass);
  object->finalize = gst_maze_test_src_finalize;
  object->set_property = gst_maze_test_src_set_property;
  object->get_property = gst_maze_test_src_get_property;
  Property::install(object, mazesolve::testsrc::properties());

  GstElementClass* element = GST_ELEMENT_CLASS(klass);
  gst_element_class_set_static_metadata(element, "Maze test source", "Source/Video",
                                        "Films a generated maze with a simulated camera",
                                        "The mazesolve maintainers");
  add_pad(element);

  GstBaseSrcClass* source = GST_BASE_SRC_CLASS(klass);
  source->stop = gst_maze_test_src_stop;
  source->fixate = gst_maze_test_src_fixate;
  source->set_caps = gst_maze_test_src_set_caps;
  source->decide_allocation = gst_maze_test_src_decide_allocation;
  source->is_seekable = [](GstBaseSrc*) -> gboolean { return TRUE; };
  source->do_seek = gst_maze_test_src_do_seek;
  source->get_times = gst_maze_test_src_get_times;
  source->query = gst_maze_test_src_query;
  GST_PUSH_SRC_CLASS(klass)->fill = gst_maze_test_src_fill;
}

static void gst_maze_test_src_init(GstMazeTestSrc* self) {
  self->parts = new Parts;
  gst_base_src_set_format(GST_BASE_SRC(self), GST_FORMAT_TIME);
}
