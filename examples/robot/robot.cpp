// Steers a robot through a maze by what a camera above it sees. See docs/robot.md.
//
// The exit status is 0 when it arrives, 1 when it gives up and 2 for a fault.
#include <gst/app/gstappsink.h>
#include <gst/gst.h>

#include <cstdio>
#include <vector>

#include "arena.hpp"

namespace {

constexpr double kStep = 14;       // millimetres a frame
constexpr double kLookAhead = 36;  // millimetres; less, and it would dither round each waypoint
constexpr double kArrived = 3 * Arena::kRobotRadius;  // any nearer, and it would cover the goal
constexpr int kClearance = 76;  // millimetres: the radius, and room to cut a corner
constexpr int kPatience = 150;  // frames without a route

/// The waypoints from the robot to the goal, in millimetres; empty while there is no route.
std::vector<Vector> waypoints_of(const GstStructure* maze) {
  const GValue* path = gst_structure_get_value(maze, "sheet-path");
  std::vector<Vector> waypoints;
  for (guint i = 0; path && i < gst_value_array_get_size(path); i += 2) {
    waypoints.emplace_back(g_value_get_double(gst_value_array_get_value(path, i)),
                           g_value_get_double(gst_value_array_get_value(path, i + 1)));
  }
  return waypoints;
}

/// A step toward the next waypoint, or a little beyond it once it is near.
Vector step_along(const std::vector<Vector>& waypoints) {
  const auto at_most = [](double length, Vector way) {
    return std::abs(way) > length ? way * (length / std::abs(way)) : way;
  };
  const Vector here = waypoints.front();
  std::size_t next = 1;
  while (next < waypoints.size() && std::abs(waypoints[next] - here) < kLookAhead) ++next;
  const Vector near = waypoints[next - 1];
  const Vector onward = next < waypoints.size() ? waypoints[next] - near : Vector();
  return at_most(kStep, near + at_most(kLookAhead, onward) - here);
}

struct Pilot {
  Arena arena;
  int frames_waited = 0;
  bool arrived = false;

  /// Each frame's route starts where the robot is and avoids the walls that there are now, so
  /// there is no plan to keep. Returns whether to go on.
  bool steer(const GstStructure* maze) {
    const std::vector<Vector> waypoints = waypoints_of(maze);
    if (waypoints.empty()) {
      std::printf("waiting: %s\n", gst_structure_get_string(maze, "state"));
      return ++frames_waited < kPatience;
    }
    frames_waited = 0;
    double length = 0;
    gst_structure_get_double(maze, "length", &length);
    std::printf("route %.0f mm; ", length);
    arrived = length < kArrived;
    if (!arrived) arena.drive(step_along(waypoints));
    return !arrived;
  }
};

/// Runs in the streaming thread, so each step is taken before the next frame is filmed.
GstFlowReturn on_sample(GstAppSink* sink, gpointer pilot) {
  GstSample* sample = gst_app_sink_pull_sample(sink);
  if (!sample) return GST_FLOW_FLUSHING;
  GstCustomMeta* meta = gst_buffer_get_custom_meta(gst_sample_get_buffer(sample), "GstMazeMeta");
  const bool go_on = static_cast<Pilot*>(pilot)->steer(gst_custom_meta_get_structure(meta));
  gst_sample_unref(sample);
  return go_on ? GST_FLOW_OK : GST_FLOW_EOS;
}

int report(GError* error) {
  g_printerr("robot: %s\n", error->message);
  g_error_free(error);
  return 2;
}

int drive(GstElement* pipeline) {
  g_autoptr(GstElement) camera = gst_bin_get_by_name(GST_BIN(pipeline), "camera");
  g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "sink");
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
  Pilot pilot{Arena(camera)};
  GstAppSinkCallbacks callbacks{};
  callbacks.new_sample = on_sample;
  gst_app_sink_set_callbacks(GST_APP_SINK(sink), &callbacks, &pilot, nullptr);

  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  g_autoptr(GstMessage) end = gst_bus_timed_pop_filtered(
      bus, GST_CLOCK_TIME_NONE, GstMessageType(GST_MESSAGE_EOS | GST_MESSAGE_ERROR));
  gst_element_set_state(pipeline, GST_STATE_NULL);
  if (GST_MESSAGE_TYPE(end) == GST_MESSAGE_ERROR) {
    GError* error = nullptr;
    gst_message_parse_error(end, &error, nullptr);
    return report(error);
  }
  std::puts(pilot.arrived ? "arrived" : "gave up");
  return pilot.arrived ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  const bool window = argc == 2 && g_str_equal(argv[1], "--window");
  if (argc > 1 && !window) {
    g_printerr("usage: robot [--window]\n");
    return 2;
  }
  g_autofree gchar* launch = g_strdup_printf(
      "%s ! mazesolve maze-size=<%d,%d> clearance=%d ! %s", Arena::kCamera, Arena::kSide,
      Arena::kSide, kClearance,
      window ? "tee name=t ! queue ! videoconvert ! autovideosink t. ! appsink name=sink"
             : "appsink name=sink sync=false");
  GError* error = nullptr;
  g_autoptr(GstElement) pipeline =
      gst_parse_launch_full(launch, nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  return pipeline ? drive(pipeline) : report(error);
}
