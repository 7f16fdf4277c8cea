// The element's properties, action signals, clicks and touches.
#include <gst/controller/controller.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "track/aruco.hpp"

// clang-format off
#include "rig.hpp"
// clang-format on

namespace mazesolve::test {
namespace {

constexpr sim::MazeSpec kUnmarked{.cells = 8, .ends = sim::Ends::kNone};
constexpr sim::MazeSpec kMarked{.cells = 8, .ends = sim::Ends::kMarks};

/// Within half a corridor, since an end may be moved to the corridor's middle.
bool is_near(cv::Point2f found, cv::Point2f expected) {
  return cv::norm(found - expected) < 12;
}

/// The ends, in the frame, of a wall that would close the route half way along.
std::pair<cv::Point, cv::Point> barrier(const Still& still) {
  const std::vector<int> doors = still.sheet.doors_on_route();
  const sim::Line& line = still.sheet.maze().walls[doors[doors.size() / 2]].line;
  return {still.in_frame(line.front()), still.in_frame(line.back())};
}

GST_START_TEST(properties_have_their_defaults_and_read_back) {
  const struct {
    const char* name;
    const char* initial;
    const char* other;
  } cases[] = {
      {"start", "<  >", "< (int)-3, (int)40 >"},
      {"goal", "<  >", "< (int)99999, (int)2 >"},
      {"sheet-start", "<  >", "< (double)0.5, (double)2 >"},
      {"sheet-goal", "<  >", "< (double)0.25, (double)-1 >"},
      {"maze-size", "<  >", "< (int)300, (int)200 >"},
      {"clearance", "0", "12.5"},
      {"draw", "true", "false"},
      {"path-color", "4294901760", "255"},
      {"path-width", "0", "2.5"},
      {"path-progress", "1", "0.5"},
      {"hint-length", "0", "2.5"},
      {"show-status", "true", "false"},
      {"view", "camera", "walls"},
      {"post-messages", "true", "false"},
      {"post-every-frame", "false", "true"},
      {"pointer-mode", "auto", "erase"},
      {"occlusion", "remember", "block"},
      {"detect", "auto", "frame"},
      {"algorithm", "incremental", "morphology"},
      {"cost", "walls", "color-fuzzy"},
      {"wall-cost", "100", "7"},
      {"color-tolerance", "2.25", "8"},
      {"show-search", "false", "true"},
      {"search-speed", "0", "-1"},
      {"qos", "false", "true"},
  };
  const Rig rig;
  for (const auto& [name, initial, other] : cases) {
    ck_assert_msg(rig.get(name) == initial, "%s is %s", name, rig.get(name).c_str());
    rig.set(name, other);
    ck_assert_msg(rig.get(name) == other, "%s is %s", name, rig.get(name).c_str());
  }
  rig.set("start", "<>");
  ck_assert(rig.get("start") == "<  >");
}
GST_END_TEST

GST_START_TEST(refuses_an_array_that_is_no_pair_with_a_warning) {
  const char* values[] = {"<1>", "<1,2,3>", "<0,100>", "<100,-1>"};
  Rig rig("maze-size=<30,20>");
  const std::string before = rig.get("maze-size");
  rig.set("maze-size", values[__i__]);
  ck_assert(rig.get("maze-size") == before);
  assert_state(rig.show(Still().picture(), 3), "solved");
  ck_assert_int_eq(rig.messages(GST_MESSAGE_WARNING).size(), 1);
}
GST_END_TEST

GST_START_TEST(warns_once_of_a_senseless_combination_and_goes_on) {
  const Still still;
  Rig rig("clearance=5");
  ck_assert(rig.show(still.picture(), 3).path().empty());
  ck_assert_int_eq(rig.messages(GST_MESSAGE_WARNING).size(), 1);
  rig.set("maze-size", "<800,800>");
  assert_solves(rig.show(still.picture()), still);
}
GST_END_TEST

GST_START_TEST(names_what_is_wrong_with_a_robots_settings) {
  const std::pair<const char*, const char*> faults[] = {
      {"calibration=/no/such/%s.yaml", "/no/such/%s.yaml': No such file"},
      {"fixed-corners=<0,0,300,0,0,200,300,200>", "cross"},
      {"start-marker=50", has_aruco() ? "0 to 49" : "aruco"}};
  Rig rig(faults[__i__].first);
  assert_state(rig.show(Still().picture(), 3), "unclear");
  const std::vector<Owned<GstMessage>> warnings = rig.messages(GST_MESSAGE_WARNING);
  ck_assert_int_eq(warnings.size(), 1);
  g_autoptr(GError) warning = nullptr;
  gst_message_parse_warning(warnings[0].get(), &warning, nullptr);
  ck_assert_msg(std::string_view(warning->message).contains(faults[__i__].second), "%s",
                warning->message);
}
GST_END_TEST

GST_START_TEST(fixed_corners_keep_their_place_when_the_frame_grows) {
  const sim::MazeSpec spec{.cells = 8, .ends = sim::Ends::kMarks};
  const Still small(spec);
  const Still large(spec, {800, 600});
  std::string corners;
  for (const cv::Point2f corner : corners_of(small.sheet.bounds())) {
    const cv::Point pixel = small.in_frame(corner);
    corners +=
        (corners.empty() ? "<" : ",") + std::to_string(pixel.x) + "," + std::to_string(pixel.y);
  }
  Rig rig("fixed-corners=" + corners + ">");
  assert_solves(rig.show(small.picture()), small);
  assert_solves(rig.show(large.picture()), large);
}
GST_END_TEST

GST_START_TEST(warns_once_of_a_colour_with_no_alpha) {
  const cv::Mat3b picture = blank({64, 64});
  Rig rig("path-color=0x0000ff");
  rig.show(picture, 3);
  ck_assert_int_eq(rig.messages(GST_MESSAGE_WARNING).size(), 1);
  for (const char* meant : {"0", "0x010000ff"}) {
    rig.set("path-color", meant);
    rig.show(picture);
  }
  ck_assert(rig.messages(GST_MESSAGE_WARNING).empty());
}
GST_END_TEST

void append_to_log(GstDebugCategory* category, GstDebugLevel, const gchar*, const gchar*, gint,
                   GObject*, GstDebugMessage* message, gpointer log) {
  if (!g_str_equal(gst_debug_category_get_name(category), "mazesolve")) return;
  static_cast<std::vector<std::string>*>(log)->emplace_back(gst_debug_message_get(message));
}

GST_START_TEST(logs_each_lock_edit_refusal_and_loss_once) {
  const Still still;
  Rig rig;
  std::vector<std::string> log;
  gst_debug_remove_log_function(gst_debug_log_default);
  gst_debug_add_log_function(append_to_log, &log, nullptr);
  gst_debug_set_threshold_for_name("mazesolve", GST_LEVEL_DEBUG);
  rig.show(still.picture(), 3);
  const auto [from, to] = barrier(still);
  g_signal_emit_by_name(rig.element(), "add-wall", from.x, from.y, to.x, to.y);
  rig.show(still.picture(), 3);
  assert_state(rig.show(blank(still.picture().size()), 90), "searching");
  gst_debug_remove_log_function(append_to_log);
  for (const char* start : {"locked on maze", "solved", "adding a wall",
                            "no path: unsolvable, because blocked", "lost maze"}) {
    const auto count = std::count_if(
        log.begin(), log.end(), [&](const std::string& line) { return line.starts_with(start); });
    ck_assert_msg(count == 1, "'%s' was logged %td times", start, count);
  }
}
GST_END_TEST

GST_START_TEST(path_progress_follows_a_control_source) {
  const cv::Mat3b picture = Still().picture();
  Rig rig;
  GstControlSource* source = gst_interpolation_control_source_new();
  g_object_set(source, "mode", GST_INTERPOLATION_MODE_LINEAR, nullptr);
  gst_timed_value_control_source_set(GST_TIMED_VALUE_CONTROL_SOURCE(source), 0, 0);
  gst_timed_value_control_source_set(GST_TIMED_VALUE_CONTROL_SOURCE(source), 3 * kFrameTime, 1);
  GstObject* element = GST_OBJECT(rig.element());
  gst_object_add_control_binding(element,
                                 gst_direct_control_binding_new(element, "path-progress", source));
  gst_object_unref(source);
  int red_before = -1;
  for (int i = 0; i < 4; ++i) {
    cv::Mat1b red;
    cv::inRange(rig.show(picture).picture(), cv::Scalar(0, 0, 150), cv::Scalar(99, 99, 255), red);
    ck_assert_int_gt(cv::countNonZero(red), red_before);
    red_before = cv::countNonZero(red);
  }
}
GST_END_TEST

GST_START_TEST(clicks_and_touches_set_the_start_and_then_the_goal) {
  const Still still(kUnmarked);
  Rig rig;
  assert_state(rig.show(still.picture()), "no-ends");
  rig.click({-20, 50});
  rig.click(still.in_frame(still.sheet.goal()), 3);
  for (const cv::Point2f end : {still.sheet.start(), still.sheet.goal()}) {
    const cv::Point2f point = still.in_frame(end);
    if (__i__ == 0) {
      rig.click(point);
    } else if (__i__ == 1) {
      rig.click(point, 272);  // as glimagesink reports it under Wayland
    } else {
      rig.send_upstream(gst_navigation_event_new_touch_down(4, point.x, point.y, 1, {}));
      rig.send_upstream(gst_navigation_event_new_touch_up(4, point.x, point.y, {}));
    }
  }
  const Output output = rig.show(still.picture());
  assert_solves(output, still);
  ck_assert(is_near(output.point("start"), still.in_frame(still.sheet.start())));
  ck_assert(rig.get("start") == "<  >");

  g_signal_emit_by_name(rig.element(), "reset");
  assert_state(rig.show(still.picture()), "no-ends");
}
GST_END_TEST

GST_START_TEST(only_pointer_mode_ends_overrules_the_marks) {
  const std::string modes[] = {"ends", "auto", "none"};
  const Still still(kMarked);
  const sim::Line route = still.sheet.route();
  const cv::Point2f elsewhere = still.in_frame(route[route.size() / 2]);
  Rig rig("pointer-mode=" + modes[__i__]);
  rig.show(still.picture());
  rig.click(elsewhere);
  ck_assert(is_near(rig.show(still.picture()).point("start"),
                    __i__ == 0 ? elsewhere : still.in_frame(still.sheet.start())));
}
GST_END_TEST

GST_START_TEST(maps_a_click_in_the_rectified_view_back) {
  Still still(kMarked);
  still.shot.fill = 0.6;
  still.shot.roll = 25;
  Rig rig("view=rectified pointer-mode=ends path-progress=0");
  const cv::Mat3b shown = rig.show(still.picture()).picture();
  // The goal's mark is the reddest thing in the view.
  cv::Mat1s redness;
  cv::transform(cv::Mat3s(shown), redness, cv::Matx13f(-1, -1, 2));
  cv::Point mark;
  cv::minMaxLoc(redness, nullptr, nullptr, nullptr, &mark);
  const cv::Point2f goal = still.in_frame(still.sheet.goal());
  ck_assert(!is_near(mark, goal));
  rig.click(mark);
  ck_assert(is_near(rig.show(still.picture()).point("start"), goal));
}
GST_END_TEST

GST_START_TEST(signals_add_and_erase_walls) {
  const Still still;
  const auto [from, to] = barrier(still);
  Rig rig;
  assert_solves(rig.show(still.picture()), still);
  g_signal_emit_by_name(rig.element(), "add-wall", from.x, from.y, to.x, to.y);
  assert_state(rig.show(still.picture()), "unsolvable");
  if (__i__ == 0) g_signal_emit_by_name(rig.element(), "erase-wall", from.x, from.y, to.x, to.y);
  if (__i__ == 1) g_signal_emit_by_name(rig.element(), "reset");
  assert_solves(rig.show(still.picture()), still);
}
GST_END_TEST

GST_START_TEST(a_wall_may_be_added_before_the_first_frame_or_after_a_reset) {
  const Still still;
  const auto [from, to] = barrier(still);
  Rig rig;
  for (int round = 0; round < 2; ++round) {
    g_signal_emit_by_name(rig.element(), "add-wall", from.x, from.y, to.x, to.y);
    assert_state(rig.show(still.picture()), "unsolvable");
    g_signal_emit_by_name(rig.element(), "reset");
  }
}
GST_END_TEST

GST_START_TEST(drags_draw_and_erase_walls) {
  const Still still;
  const auto [from, to] = barrier(still);
  Rig rig("pointer-mode=draw");
  rig.show(still.picture());
  // Neither a mouse that hovers nor two fingers that rest draw a line between their points.
  rig.send_upstream(gst_navigation_event_new_mouse_move(from.x, from.y, {}));
  rig.send_upstream(gst_navigation_event_new_mouse_move(to.x, to.y, {}));
  rig.send_upstream(gst_navigation_event_new_touch_down(1, from.x, from.y, 1, {}));
  rig.send_upstream(gst_navigation_event_new_touch_down(2, to.x, to.y, 1, {}));
  rig.send_upstream(gst_navigation_event_new_touch_up(2, to.x, to.y, {}));
  assert_solves(rig.show(still.picture()), still);

  rig.send_upstream(gst_navigation_event_new_touch_motion(1, to.x, to.y, 1, {}));
  rig.send_upstream(gst_navigation_event_new_touch_cancel({}));
  assert_state(rig.show(still.picture()), "unsolvable");

  rig.set("pointer-mode", "erase");
  rig.send_upstream(gst_navigation_event_new_mouse_button_press(1, from.x, from.y, {}));
  rig.send_upstream(gst_navigation_event_new_mouse_move(to.x, to.y, {}));
  rig.send_upstream(gst_navigation_event_new_mouse_button_release(1, to.x, to.y, {}));
  assert_state(rig.show(still.picture()), "solved");
}
GST_END_TEST

GST_START_TEST(signals_step_and_restart_the_search) {
  const cv::Mat3b picture = Still().picture();
  Rig rig("algorithm=bfs show-search=true search-speed=-1 show-status=false");
  const cv::Mat3b waiting = rig.show(picture, 2).picture();
  const auto painted = [&] { return cv::norm(rig.show(picture).picture(), waiting, cv::NORM_L1); };
  const double at_rest = painted();
  for (int i = 0; i < 100; ++i) g_signal_emit_by_name(rig.element(), "step");
  const double stepped = painted();
  ck_assert(stepped > 10 * at_rest + 1000);
  g_signal_emit_by_name(rig.element(), "restart-search");
  ck_assert(painted() < stepped / 10);
}
GST_END_TEST

int run() {
  return run_element_suite(
      "controls", {
                      ELEMENT_CASE(properties_have_their_defaults_and_read_back),
                      ELEMENT_CASE(refuses_an_array_that_is_no_pair_with_a_warning, 4),
                      ELEMENT_CASE(warns_once_of_a_senseless_combination_and_goes_on),
                      ELEMENT_CASE(names_what_is_wrong_with_a_robots_settings, 3),
                      ELEMENT_CASE(fixed_corners_keep_their_place_when_the_frame_grows),
                      ELEMENT_CASE(warns_once_of_a_colour_with_no_alpha),
                      ELEMENT_CASE(logs_each_lock_edit_refusal_and_loss_once),
                      ELEMENT_CASE(path_progress_follows_a_control_source),
                      ELEMENT_CASE(clicks_and_touches_set_the_start_and_then_the_goal, 3),
                      ELEMENT_CASE(only_pointer_mode_ends_overrules_the_marks, 3),
                      ELEMENT_CASE(maps_a_click_in_the_rectified_view_back),
                      ELEMENT_CASE(signals_add_and_erase_walls, 2),
                      ELEMENT_CASE(a_wall_may_be_added_before_the_first_frame_or_after_a_reset),
                      ELEMENT_CASE(drags_draw_and_erase_walls),
                      ELEMENT_CASE(signals_step_and_restart_the_search),
                  });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
