#include "solve/pointer.hpp"

#include <gst/video/navigation.h>

#include <cmath>
#include <utility>

namespace mazesolve {
namespace {

constexpr std::int64_t kMouse = -1;
constexpr int kPrimaryButton = 1;
constexpr int kLinuxLeftButton = 272;  // BTN_LEFT, which glimagesink passes on under Wayland
constexpr std::size_t kMaxHeld = 32;   // more fingers than this means that releases were lost

bool is_primary_button(GstEvent* event) {
  int button = 0;
  return gst_navigation_event_parse_mouse_button_event(event, &button, nullptr, nullptr) &&
         (button == kPrimaryButton || button == kLinuxLeftButton);
}

guint touch_id(GstEvent* event) {
  guint id = 0;
  if (gst_navigation_event_get_type(event) == GST_NAVIGATION_EVENT_TOUCH_UP) {
    gst_navigation_event_parse_touch_up_event(event, &id, nullptr, nullptr);
  } else {
    gst_navigation_event_parse_touch_event(event, &id, nullptr, nullptr, nullptr);
  }
  return id;
}

}  // namespace

std::optional<Command> Pointers::interpret(GstEvent* event, PointerMode mode) {
  const GstNavigationEventType type = gst_navigation_event_get_type(event);
  if (type == GST_NAVIGATION_EVENT_TOUCH_CANCEL) held_.clear();
  Point point;
  if (!gst_navigation_event_get_coordinates(event, &point.x, &point.y) || !std::isfinite(point.x) ||
      !std::isfinite(point.y)) {
    return std::nullopt;
  }
  switch (type) {
    case GST_NAVIGATION_EVENT_MOUSE_BUTTON_PRESS:
      return is_primary_button(event) ? press(kMouse, point, mode) : std::nullopt;
    case GST_NAVIGATION_EVENT_MOUSE_MOVE:
      return drag(kMouse, point, mode);
    case GST_NAVIGATION_EVENT_MOUSE_BUTTON_RELEASE:
      return is_primary_button(event) ? release(kMouse, point, mode) : std::nullopt;
    case GST_NAVIGATION_EVENT_TOUCH_DOWN:
      return press(touch_id(event), point, mode);
    case GST_NAVIGATION_EVENT_TOUCH_MOTION:
      return drag(touch_id(event), point, mode);
    case GST_NAVIGATION_EVENT_TOUCH_UP:
      return release(touch_id(event), point, mode);
    default:
      return std::nullopt;
  }
}

std::optional<Command> Pointers::press(Id id, Point point, PointerMode mode) {
  if (mode == PointerMode::kNone) return std::nullopt;
  if (mode == PointerMode::kAuto) return Command{Command::Kind::kOfferEnd, point, point, true};
  if (mode == PointerMode::kEnds) return Command{Command::Kind::kSetEnd, point, point, true};
  if (held_.size() >= kMaxHeld) held_.clear();
  held_[id] = point;
  if (mode == PointerMode::kTrace) return Command{Command::Kind::kTrace, point, point, true};
  return drag(id, point, mode);
}

std::optional<Command> Pointers::drag(Id id, Point point, PointerMode mode) {
  const auto held = held_.find(id);
  if (held == held_.end()) return std::nullopt;
  const Point from = std::exchange(held->second, point);
  if (mode == PointerMode::kDraw) return Command{Command::Kind::kAddWall, from, point, true};
  if (mode == PointerMode::kErase) return Command{Command::Kind::kEraseWall, from, point, true};
  if (mode == PointerMode::kTrace && from != point)  // a finger that rests is no new touch
    return Command{Command::Kind::kTrace, from, point, true};
  return std::nullopt;
}

std::optional<Command> Pointers::release(Id id, Point point, PointerMode mode) {
  const std::optional<Command> last_stroke = drag(id, point, mode);
  held_.erase(id);
  return last_stroke;
}

}  // namespace mazesolve
