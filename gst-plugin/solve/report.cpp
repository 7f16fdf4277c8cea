#include "solve/report.hpp"

#include <span>

#include "common/scene_field.hpp"

namespace mazesolve {
namespace {

/// Fills an array of doubles. A path has hundreds in every frame, so the array is sized once and
/// its items are copied from one blank, which a plain number allows, instead of being initialised.
class Doubles {
 public:
  explicit Doubles(std::size_t count) {
    gst_value_array_init(&array_, count);
    g_value_init(&blank_, G_TYPE_DOUBLE);
  }

  void add(double number) {
    GValue item = blank_;
    g_value_set_double(&item, number);
    gst_value_array_append_and_take_value(&array_, &item);
  }

  void move_to(GstStructure* fields, const char* name) {
    gst_structure_take_value(fields, name, &array_);
  }

 private:
  GValue array_ = G_VALUE_INIT;
  GValue blank_ = G_VALUE_INIT;
};

void set_numbers(GstStructure* fields, const char* name, std::span<const double> numbers) {
  Doubles array(numbers.size());
  for (const double number : numbers) array.add(number);
  array.move_to(fields, name);
}

void set_points(GstStructure* fields, const char* name, std::span<const Point> points) {
  Doubles array(2 * points.size());
  for (const Point& point : points) {
    array.add(point.x);
    array.add(point.y);
  }
  array.move_to(fields, name);
}

/// `text` is null-terminated.
void set_text(GstStructure* fields, const char* name, std::string_view text) {
  gst_structure_set(fields, name, G_TYPE_STRING, text.data(), nullptr);
}

void set_times(GstStructure* fields, GstBuffer* buffer, const GstSegment& segment) {
  const GstClockTime timestamp = GST_BUFFER_PTS(buffer);
  GstClockTime stream_time = GST_CLOCK_TIME_NONE;
  GstClockTime running_time = GST_CLOCK_TIME_NONE;
  if (segment.format == GST_FORMAT_TIME) {
    stream_time = gst_segment_to_stream_time(&segment, GST_FORMAT_TIME, timestamp);
    running_time = gst_segment_to_running_time(&segment, GST_FORMAT_TIME, timestamp);
  }
  gst_structure_set(fields,                                                  //
                    "timestamp", G_TYPE_UINT64, timestamp,                   //
                    "stream-time", G_TYPE_UINT64, stream_time,               //
                    "running-time", G_TYPE_UINT64, running_time,             //
                    "duration", G_TYPE_UINT64, GST_BUFFER_DURATION(buffer),  //
                    nullptr);
}

void set_summary(GstStructure* fields, const Result& result) {
  set_text(fields, "state", name(result.state));
  if (result.state != State::kSolved && result.state != State::kSearching) {
    set_text(fields, "reason", name(result.reason));
    set_text(fields, "hint", hint(result.reason));
  }
  set_text(fields, "trail-state", name(result.trail_state));
  gst_structure_set(fields,                                                  //
                    "maze-id", G_TYPE_UINT, result.maze_id,                  //
                    "route-id", G_TYPE_UINT, result.route_id,                //
                    "width", G_TYPE_INT, result.width,                       //
                    "height", G_TYPE_INT, result.height,                     //
                    "length", G_TYPE_DOUBLE, result.length,                  //
                    "seen-length", G_TYPE_DOUBLE, result.seen_length,        //
                    "crosses-walls", G_TYPE_BOOLEAN, result.crosses_walls,   //
                    "trail-progress", G_TYPE_DOUBLE, result.trail_progress,  //
                    "expanded", G_TYPE_UINT, result.expanded,                //
                    nullptr);
}

void set_geometry(GstStructure* fields, const Result& result) {
  set_points(fields, "corners", result.corners);
  set_numbers(fields, "homography", result.homography);
  if (result.start) set_points(fields, "start", {&*result.start, 1});
  if (result.goal) set_points(fields, "goal", {&*result.goal, 1});
  if (result.spot) set_points(fields, "spot", {&*result.spot, 1});
  if (result.heading) gst_structure_set(fields, "heading", G_TYPE_DOUBLE, *result.heading, nullptr);
  if (result.state != State::kSolved) return;
  set_points(fields, "path", result.path);
  set_points(fields, "sheet-path", result.sheet_path);
  if (!result.trail.empty()) set_points(fields, "trail", result.trail);
}

}  // namespace

void register_meta() {
  // Without tags it survives converting, scaling and encoding; `width` and `height` say which
  // frame its coordinates belong to.
  static const char* no_tags[] = {nullptr};
  gst_meta_register_custom(kMetaName, no_tags, nullptr, nullptr, nullptr);
}

const GstStructure* attach_meta(GstBuffer* buffer, const GstSegment& segment,
                                const Result& result) {
  GstCustomMeta* meta = gst_buffer_get_custom_meta(buffer, kMetaName);
  if (!meta) meta = gst_buffer_add_custom_meta(buffer, kMetaName);
  GstStructure* fields = gst_custom_meta_get_structure(meta);
  gst_structure_remove_all_fields(fields);
  set_times(fields, buffer, segment);
  set_summary(fields, result);
  if (result.state != State::kSearching) {
    set_geometry(fields, result);
    set_scene(fields, result.scene);
  }
  return fields;
}

Owned<GstStructure> fields_of_picture(const Result& result) {
  Owned<GstStructure> fields(gst_structure_new_empty("mazesolve"));
  const Owned<GstBuffer> frame(gst_buffer_new());
  frame->pts = 0;
  GstSegment segment;
  gst_segment_init(&segment, GST_FORMAT_TIME);
  set_times(fields.get(), frame.get(), segment);
  set_summary(fields.get(), result);
  if (result.state != State::kSearching) set_geometry(fields.get(), result);
  return fields;
}

GstMessage* new_message(GstElement* source, const GstStructure* fields) {
  GstStructure* copy = gst_structure_copy(fields);
  gst_structure_set_name(copy, "mazesolve");
  gst_structure_remove_field(copy, kSceneField);
  return gst_message_new_element(GST_OBJECT(source), copy);
}

}  // namespace mazesolve
