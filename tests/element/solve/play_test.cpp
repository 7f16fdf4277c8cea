// Playing through the element: trails, hints, the overlay and captions in other languages.
#include <libintl.h>

#include <array>
#include <clocale>
#include <opencv2/core.hpp>
#include <ranges>

#include "image/geometry.hpp"
#include "mazesolve/result.hpp"

// clang-format off
#include "rig.hpp"
// clang-format on

namespace mazesolve::test {
namespace {

constexpr sim::MazeSpec kMarked{.cells = 8, .ends = sim::Ends::kMarks};

/// In the frame, of the route from the start.
sim::Line share_of_route(const Still& still, float share) {
  sim::Line line = first_part(still.sheet.route(), share * length(still.sheet.route()));
  for (cv::Point2f& point : line) point = still.in_frame(point);
  return line;
}

void drag_finger(const Rig& rig, const sim::Line& line) {
  rig.send_upstream(gst_navigation_event_new_touch_down(3, line[0].x, line[0].y, 1, {}));
  for (const auto [x, y] : line)
    rig.send_upstream(gst_navigation_event_new_touch_motion(3, x, y, 1, {}));
  rig.send_upstream(gst_navigation_event_new_touch_up(3, line.back().x, line.back().y, {}));
}

void drag_mouse(const Rig& rig, const sim::Line& line) {
  rig.send_upstream(gst_navigation_event_new_mouse_button_press(1, line[0].x, line[0].y, {}));
  for (const auto [x, y] : line) rig.send_upstream(gst_navigation_event_new_mouse_move(x, y, {}));
  const cv::Point2f last = line.back();
  rig.send_upstream(gst_navigation_event_new_mouse_button_release(1, last.x, last.y, {}));
}

void drag_by_signal(const Rig& rig, const sim::Line& line) {
  for (const auto [from, to] : std::views::pairwise(line)) {
    g_signal_emit_by_name(rig.element(), "trace", cvRound(from.x), cvRound(from.y), cvRound(to.x),
                          cvRound(to.y));
  }
}

std::string trail_state(const Output& output) {
  return gst_structure_get_string(output.fields(), "trail-state");
}

GST_START_TEST(a_drag_makes_a_trail_which_is_posted_and_cleared) {
  const auto drag = std::array{drag_finger, drag_mouse, drag_by_signal}.at(__i__);
  const Still still(kMarked);
  Rig rig("pointer-mode=trace");
  ck_assert(trail_state(rig.show(still.picture())) == "none");
  rig.messages();

  const sim::Line half = share_of_route(still, 0.5F);
  drag(rig, half);
  const Output output = rig.show(still.picture(), 3);
  assert_solves(output, still);
  ck_assert(trail_state(output) == "on-route");
  ck_assert(std::abs(output.real("trail-progress") - 0.5) < 0.06);
  const Point tip = points_of(output.fields(), "trail").back();
  ck_assert(distance(cv::Point2d(tip.x, tip.y), half.back()) < 12);
  ck_assert_uint_eq(rig.messages().size(), 1);

  drag(rig, share_of_route(still, 1));
  ck_assert(trail_state(rig.show(still.picture())) == "finished");
  g_signal_emit_by_name(rig.element(), "clear-trail");
  const Output cleared = rig.show(still.picture());
  ck_assert(trail_state(cleared) == "none");
  ck_assert(!gst_structure_has_field(cleared.fields(), "trail"));
}
GST_END_TEST

GST_START_TEST(an_overlay_is_black_but_for_what_is_drawn) {
  const Still still(kMarked);
  Rig rig("view=overlay path-progress=0 hint-length=3");
  const cv::Mat3b picture = rig.show(still.picture()).picture();
  const float pitch = still.sheet.pitch() / length(still.sheet.route());  // of the route
  const auto red_near = [&](float pitches) {
    const cv::Point point = share_of_route(still, pitches * pitch).back();
    return cv::mean(picture(around(point, 6, picture.size())))[2];
  };
  ck_assert(red_near(2) > 20 && red_near(6) < 3);
  ck_assert(cv::norm(rig.show(blank(picture.size())).picture(), cv::NORM_INF) < 3);
}
GST_END_TEST

GST_START_TEST(each_language_has_its_own_caption_for_every_hint) {
  const cv::Mat3b unmarked = Still({.cells = 8, .ends = sim::Ends::kNone}).picture();
  const cv::Mat3b english = Rig().show(unmarked).picture();
  g_setenv("LANGUAGE", std::array{"de", "es", "fr"}.at(__i__), TRUE);
  ck_assert(std::setlocale(LC_MESSAGES, "C.UTF-8") != nullptr);
  ck_assert(cv::norm(Rig().show(unmarked).picture(), english, cv::NORM_INF) > 100);
  for (int reason = 1; !hint(static_cast<Reason>(reason)).empty(); ++reason) {
    const char* text = hint(static_cast<Reason>(reason)).data();
    ck_assert_str_ne(dgettext(GETTEXT_PACKAGE, text), text);
  }
}
GST_END_TEST

int run() {
  return run_element_suite(
      "play",
      {
          ELEMENT_CASE(a_drag_makes_a_trail_which_is_posted_and_cleared, 3),
          ELEMENT_CASE(an_overlay_is_black_but_for_what_is_drawn),
          ELEMENT_CASE(each_language_has_its_own_caption_for_every_hint, CAN_TRANSLATE ? 3 : 0),
      });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
