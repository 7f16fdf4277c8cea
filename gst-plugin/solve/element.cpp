#include "solve/element.hpp"

#include <gst/video/gstvideofilter.h>

#include <optional>

#include "common/frame_image.hpp"
#include "common/guard.hpp"
#include "common/owned.hpp"
#include "solve/controls.hpp"
#include "solve/frame_clock.hpp"
#include "solve/report.hpp"
#include "solve/stream.hpp"

GST_DEBUG_CATEGORY(gst_maze_solve_debug);

using mazesolve::add_action;
using mazesolve::Command;
using mazesolve::guarded;
using mazesolve::Property;

namespace {

/// The element's C++ members, for which GObject would run no constructors.
struct Parts {
  explicit Parts(GstVideoFilter* filter) : clock(filter) {}

  mazesolve::Controls controls;
  mazesolve::FrameClock clock;
  std::optional<mazesolve::Stream> stream;  ///< between start and stop
};

}  // namespace

struct GstMazeSolve {
  GstVideoFilter parent;
  Parts* parts;
};

struct GstMazeSolveClass {
  GstVideoFilterClass parent;
};

G_DEFINE_TYPE(GstMazeSolve, gst_maze_solve, GST_TYPE_VIDEO_FILTER)
GST_ELEMENT_REGISTER_DEFINE(mazesolve, "mazesolve", GST_RANK_NONE, gst_maze_solve_get_type())

namespace {

Parts& parts_of(gpointer element) {
  return *static_cast<GstMazeSolve*>(element)->parts;
}

GstBaseTransformClass* parent_transform() {
  return GST_BASE_TRANSFORM_CLASS(gst_maze_solve_parent_class);
}

void gst_maze_solve_finalize(GObject* object) {
  delete &parts_of(object);
  G_OBJECT_CLASS(gst_maze_solve_parent_class)->finalize(object);
}

void gst_maze_solve_set_property(GObject* object, guint id, const GValue* value, GParamSpec*) {
  parts_of(object).controls.set(Property::with_id(id), value);
}

void gst_maze_solve_get_property(GObject* object, guint id, GValue* value, GParamSpec*) {
  parts_of(object).controls.get(Property::with_id(id), value);
}

gboolean gst_maze_solve_start(GstBaseTransform* transform) {
  return guarded(transform,
                 [&] { parts_of(transform).stream.emplace(GST_VIDEO_FILTER(transform)); });
}

gboolean gst_maze_solve_stop(GstBaseTransform* transform) {
  Parts& parts = parts_of(transform);
  parts.stream.reset();
  parts.clock.restart();
  parts.controls.cancel();
  return TRUE;
}

void gst_maze_solve_before_transform(GstBaseTransform* transform, GstBuffer* buffer) {
  if (transform->segment.format != GST_FORMAT_TIME) return;
  const GstClockTime time =
      gst_segment_to_stream_time(&transform->segment, GST_FORMAT_TIME, GST_BUFFER_PTS(buffer));
  if (GST_CLOCK_TIME_IS_VALID(time)) gst_object_sync_values(GST_OBJECT(transform), time);
}

/// In place of `transform_frame_ip`, before which the base class would copy shared pixels.
GstFlowReturn gst_maze_solve_transform_ip(GstBaseTransform* transform, GstBuffer* buffer) {
  if (!GST_VIDEO_FILTER(transform)->negotiated) return GST_FLOW_NOT_NEGOTIATED;
  Parts& parts = parts_of(transform);
  const bool done = guarded(transform, [&] {
    parts.stream->process(buffer, parts.controls.take(), parts.clock.timing_of(buffer));
  });
  return done ? GST_FLOW_OK : GST_FLOW_ERROR;
}

/// The events handled here are all serialized, so the stream lock is held.
gboolean gst_maze_solve_sink_event(GstBaseTransform* transform, GstEvent* event) {
  Parts& parts = parts_of(transform);
  guarded(transform, [&] {
    switch (GST_EVENT_TYPE(event)) {
      case GST_EVENT_STREAM_START:
      case GST_EVENT_FLUSH_STOP:
        parts.clock.restart();
        if (parts.stream) parts.stream->restart();
        break;
      case GST_EVENT_SEGMENT:
      case GST_EVENT_GAP:
        if (parts.stream) parts.stream->expect_jump();
        break;
      default:
        break;
    }
  });
  return parent_transform()->sink_event(transform, event);
}

gboolean gst_maze_solve_src_event(GstBaseTransform* transform, GstEvent* event) {
  Parts& parts = parts_of(transform);
  bool handled = false;
  if (GST_EVENT_TYPE(event) == GST_EVENT_NAVIGATION) {
    guarded(transform, [&] { handled = parts.controls.navigate(event); });
  } else if (GST_EVENT_TYPE(event) == GST_EVENT_LATENCY) {
    GstClockTime latency = 0;
    gst_event_parse_latency(event, &latency);
    parts.clock.set_pipeline_latency(latency);
  }
  return parent_transform()->src_event(transform, event) || handled;
}

template <Command::Kind kind>
void on_action(GstElement* element) {
  guarded(element, [&] { parts_of(element).controls.send({kind}); });
}

template <Command::Kind kind>
void on_line_action(GstElement* element, int x0, int y0, int x1, int y1) {
  guarded(element, [&] {
    parts_of(element).controls.send({kind, {double(x0), double(y0)}, {double(x1), double(y1)}});
  });
}

void add_pads(GstElementClass* element) {
  const mazesolve::Owned<GstCaps> caps = mazesolve::video_caps(mazesolve::kMinFrameSide);
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps.get()));
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps.get()));
}

}  // namespace

static void gst_maze_solve_class_init(GstMazeSolveClass* klass) {
  GST_DEBUG_CATEGORY_INIT(gst_maze_solve_debug, "mazesolve", 0, "maze solver");
  mazesolve::register_meta();

  GObjectClass* object = G_OBJECT_CLASS(klass);
  object->finalize = gst_maze_solve_finalize;
  object->set_property = gst_maze_solve_set_property;
  object->get_property = gst_maze_solve_get_property;
  Property::install(object, mazesolve::properties());
  add_action(object, "add-wall", on_line_action<Command::Kind::kAddWall>);
  add_action(object, "erase-wall", on_line_action<Command::Kind::kEraseWall>);
  add_action(object, "trace", on_line_action<Command::Kind::kTrace>);
  add_action(object, "clear-trail", on_action<Command::Kind::kClearTrail>);
  add_action(object, "reset", on_action<Command::Kind::kReset>);
  add_action(object, "step", on_action<Command::Kind::kStep>);
  add_action(object, "restart-search", on_action<Command::Kind::kRestartSearch>);

  GstElementClass* element = GST_ELEMENT_CLASS(klass);
  gst_element_class_set_static_metadata(element, "Maze solver", "Filter/Analyzer/Effect/Video",
                                        "Finds a maze in the video and draws the way through it",
                                        "The mazesolve maintainers");
  add_pads(element);

  GstBaseTransformClass* transform = GST_BASE_TRANSFORM_CLASS(klass);
  transform->start = gst_maze_solve_start;
  transform->stop = gst_maze_solve_stop;
  transform->before_transform = gst_maze_solve_before_transform;
  transform->transform_ip = gst_maze_solve_transform_ip;
  transform->sink_event = gst_maze_solve_sink_event;
  transform->src_event = gst_maze_solve_src_event;
}

static void gst_maze_solve_init(GstMazeSolve* self) {
  self->parts = new Parts(GST_VIDEO_FILTER(self));
  // The base class would drop late frames, and a recording would lose them. `FrameClock` sheds
  // analysis.
  gst_base_transform_set_qos_enabled(GST_BASE_TRANSFORM(self), FALSE);
}
