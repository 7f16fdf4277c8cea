// Steers a two-wheeled robot through a maze by what a camera above it sees. See docs/robot.md.
//
// The exit status is 0 when it arrives, 1 when it gives up and 2 for a fault.
#include <gst/app/gstappsink.h>
#include <gst/gst.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "arena.hpp"

namespace {

// Millimetres.
constexpr double kStep = 14;       // a frame, at full speed
constexpr double kLookAhead = 45;  // less, and it would weave; more, and it would cut corners
constexpr double kArrived = 30;
constexpr int kClearance = 110;  // the radius, and room to stray

constexpr double kSharpTurn = 30 * kDegree;  // more is made on the spot
constexpr double kSteering = 0.4;            // the share of a turn that is made in one frame
constexpr int kPatience = 150;               // frames without a route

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

/// The way from the robot to the point that lies `kLookAhead` along its route.
Vector way_ahead(const std::vector<Vector>& waypoints) {
  Vector point = waypoints.front();
  double left = kLookAhead;
  for (const Vector next : waypoints) {
    const double leg = std::abs(next - point);
    if (leg > left) return point + (next - point) * (left / leg) - waypoints.front();
    left -= leg;
    point = next;
  }
  return point - waypoints.front();
}

struct Wheels {
  double left, right;  ///< millimetres
};

/// Turns toward `way`, and drives as far as it already faces it. `heading` is in degrees.
Wheels wheels_for(Vector way, double heading) {
  const double error = std::arg(way * std::polar(1.0, -heading * kDegree));  // to the right
  const double forward = kStep * std::max(0.0, 1 - std::abs(error) / kSharpTurn);
  const double turn = std::clamp(kSteering * error * Arena::kWheelTrack / 2, -kStep, kStep);
  return {forward + turn, forward - turn};
}

struct Pilot {
  Arena arena;
  int frames_waited = 0;
  bool arrived = false;

  /// Each frame's route starts where the robot is and avoids the walls that there are now, so
  /// there is no plan to keep. Returns whether to go on.
  bool steer(const GstStructure* maze) {
    const std::vector<Vector> waypoints = waypoints_of(maze);
    double heading = 0;
    if (waypoints.empty() || !gst_structure_get_double(maze, "heading", &heading)) {
      const char* reason = gst_structure_get_string(maze, "reason");
      std::printf("waiting: %s\n", reason ? reason : "no maze");
      return ++frames_waited < kPatience;
    }
    frames_waited = 0;
    double length = 0;
    gst_structure_get_double(maze, "length", &length);
    std::printf("route %.0f mm; ", length);
    arrived = length < kArrived;
    if (arrived) return false;
    const auto [left, right] = wheels_for(way_ahead(waypoints), heading);
    arena.drive(left, right);
    return true;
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
  constexpr int kOutside = Arena::kSide + Arena::kWallWidth;
  g_autofree gchar* launch = g_strdup_printf(
      "%s ! mazesolve maze-size=<%d,%d> clearance=%d start-marker=%d ! %s", Arena::kCamera,
      kOutside, kOutside, kClearance, Arena::kMarker,
      window ? "tee name=t ! queue ! videoconvert ! autovideosink t. ! appsink name=sink"
             : "appsink name=sink sync=false");
  GError* error = nullptr;
  g_autoptr(GstElement) pipeline =
      gst_parse_launch_full(launch, nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  return pipeline ? drive(pipeline) : report(error);
}
