#include "solve/log.hpp"

#include "solve/element.hpp"

#define GST_CAT_DEFAULT gst_maze_solve_debug

namespace mazesolve {

void Log::note(const Result& result) {
  const bool was_in_view = state_ != State::kSearching;
  const bool is_in_view = result.state != State::kSearching;
  const bool is_same_maze = was_in_view && is_in_view && result.maze_id == maze_id_;
  if (was_in_view && !is_same_maze) GST_INFO_OBJECT(element_, "lost maze %u", maze_id_);
  if (is_in_view && !is_same_maze) {
    GST_INFO_OBJECT(element_, "locked on maze %u, from (%.0f, %.0f) to (%.0f, %.0f)",
                    result.maze_id, result.corners[0].x, result.corners[0].y, result.corners[2].x,
                    result.corners[2].y);
  }
  const bool is_same_state = is_same_maze && result.state == state_;
  if (result.state == State::kSolved) {
    if (!is_same_state || result.route_id != route_id_) {
      GST_INFO_OBJECT(element_, "solved: route %u, of length %.3f", result.route_id, result.length);
    }
  } else if (is_in_view && (!is_same_state || result.reason != reason_)) {
    GST_INFO_OBJECT(element_, "no path: %s, because %s: %s", name(result.state).data(),
                    name(result.reason).data(), hint(result.reason).data());
  }
  GST_LOG_OBJECT(element_, "frame of %dx%d: %s, %u nodes expanded", result.width, result.height,
                 name(result.state).data(), result.expanded);
  state_ = result.state;
  reason_ = result.reason;
  maze_id_ = result.maze_id;
  route_id_ = result.route_id;
}

void Log::note(const Command& command) const {
  const auto [from, to] = std::pair(command.from, command.to);
  switch (command.kind) {
    case Command::Kind::kOfferEnd:
    case Command::Kind::kSetEnd:
      GST_DEBUG_OBJECT(element_, "%s an end at (%.0f, %.0f)",
                       command.kind == Command::Kind::kSetEnd ? "setting" : "offering", to.x, to.y);
      break;
    case Command::Kind::kAddWall:
    case Command::Kind::kEraseWall:
      GST_DEBUG_OBJECT(element_, "%s a wall from (%.0f, %.0f) to (%.0f, %.0f)",
                       command.kind == Command::Kind::kAddWall ? "adding" : "erasing", from.x,
                       from.y, to.x, to.y);
      break;
    case Command::Kind::kTrace:
      GST_DEBUG_OBJECT(element_, "tracing from (%.0f, %.0f) to (%.0f, %.0f)", from.x, from.y, to.x,
                       to.y);
      break;
    case Command::Kind::kClearTrail:
      GST_DEBUG_OBJECT(element_, "clearing the trail");
      break;
    case Command::Kind::kReset:
      GST_DEBUG_OBJECT(element_, "resetting");
      break;
    case Command::Kind::kStep:
      GST_DEBUG_OBJECT(element_, "stepping the search");
      break;
    case Command::Kind::kRestartSearch:
      GST_DEBUG_OBJECT(element_, "restarting the search");
      break;
  }
}

}  // namespace mazesolve
