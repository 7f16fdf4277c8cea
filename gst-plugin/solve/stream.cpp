#include "solve/stream.hpp"

#include <stdexcept>
#include <utility>

#include "common/frame_image.hpp"
#include "solve/element.hpp"
#include "solve/report.hpp"
#include "solve/typesetter.hpp"

#define GST_CAT_DEFAULT gst_maze_solve_debug

namespace mazesolve {
namespace {

Point size_of(const Image& frame) {
  return {static_cast<double>(frame.width), static_cast<double>(frame.height)};
}

/// Some sinks report clicks in the margin round the picture.
bool is_inside(Point point, Point size) {
  return point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
}

}  // namespace

std::optional<Point> GivenPoint::in(const Image& frame, const std::optional<Point>& given) {
  if (std::exchange(given_, given) != given) frame_size_ = size_of(frame);
  if (!given || frame_size_ == size_of(frame)) return given;
  return Point{(given->x + 0.5) * frame.width / frame_size_.x - 0.5,
               (given->y + 0.5) * frame.height / frame_size_.y - 0.5};
}

Stream::Stream(GstVideoFilter* filter) : filter_(filter), log_(filter) {
  painter_.set_typesetter(translating_typesetter());
}

void Stream::process(GstBuffer* buffer, const Request& request, Timing timing) {
  warn_of_nonsense(request);
  try {
    for (const Command& command : request.commands) {
      // Walls and ends need a maze to go on.
      if (fresh_ && command.has_place()) solve(buffer, request.options, timing);
      obey(command);
    }
    const Result& result = solve(buffer, request.options, timing);
    draw(buffer, result, request.options);
    report(buffer, result, request.options);
    failing_ = false;
  } catch (const std::invalid_argument& bad_input) {
    solver_.expect_jump();  // it has not seen the frame
    give_up(buffer, request.options, bad_input);
  } catch (const std::exception& fault) {
    if (!failing_) g_warning("mazesolve: internal fault: %s", fault.what());
    forget_maze();
    give_up(buffer, request.options, fault);
  }
}

void Stream::forget_maze() {
  solver_.reset();
  fresh_ = true;
}

void Stream::restart() {
  GST_DEBUG_OBJECT(filter_, "a new stream or a seek: forgetting the maze");
  forget_maze();
  start_ = goal_ = {};
  corners_ = {};
  painted_ = false;
  posted_.reset();
}

void Stream::warn_of_nonsense(const Request& request) {
  if (g_strcmp0(request.refused_property, "fixed-corners") == 0) {
    GST_ELEMENT_WARNING(filter_, LIBRARY, SETTINGS,
                        ("The value given for fixed-corners was ignored: it takes eight numbers, "
                         "the x and y of each corner, or <> for none."),
                        (nullptr));
  } else if (request.refused_property) {
    GST_ELEMENT_WARNING(filter_, LIBRARY, SETTINGS,
                        ("The value given for %s was ignored: it takes two numbers, such as "
                         "<300,200>, or <> for none. Sizes must be above zero.",
                         request.refused_property),
                        (nullptr));
  }
  check_color_(filter_, request.options.path_color);
  const std::string_view fault = request.options.calibration_fault;
  const std::string_view found = fault.empty() ? conflict(request.options) : fault;
  if (found == conflict_) return;
  conflict_ = found;
  if (!found.empty()) {
    g_autofree gchar* text =
        g_utf8_make_valid(conflict_.c_str(), -1);  // a file's name may be any bytes
    GST_ELEMENT_WARNING(filter_, LIBRARY, SETTINGS, ("%s", text), (nullptr));
  }
}

void Stream::obey(const Command& command) {
  log_.note(command);
  const bool warped = command.pointed && painted_;
  const Point from = warped ? painter_.to_input(command.from) : command.from;
  const Point to = warped ? painter_.to_input(command.to) : command.to;
  switch (command.kind) {
    case Command::Kind::kOfferEnd:
    case Command::Kind::kSetEnd:
      if (!is_inside(command.to, frame_size_)) {
        GST_DEBUG_OBJECT(filter_, "ignoring it, as it is outside the frame");
        return;
      }
      solver_.pick_maze(to);
      return solver_.pick_end(to, command.kind == Command::Kind::kSetEnd);
    case Command::Kind::kAddWall:
      return solver_.add_wall(from, to);
    case Command::Kind::kEraseWall:
      return solver_.erase_wall(from, to);
    case Command::Kind::kTrace:
      if (from == to) solver_.pick_maze(to);
      return solver_.trace(from, to);
    case Command::Kind::kClearTrail:
      return solver_.clear_trail();
    case Command::Kind::kReset:
      return forget_maze();
    case Command::Kind::kStep:
      return solver_.step();
    case Command::Kind::kRestartSearch:
      return solver_.restart_search();
  }
}

const Result& Stream::solve(GstBuffer* buffer, const Settings& asked, Timing timing) {
  const MappedFrame mapped(buffer, filter_->in_info, GST_MAP_READ);
  const Image frame = mapped.image();
  frame_size_ = size_of(frame);
  Settings settings = asked;
  settings.start = start_.in(frame, asked.start);
  settings.goal = goal_.in(frame, asked.goal);
  for (std::size_t i = 0; settings.fixed_corners && i < corners_.size(); ++i) {
    Point& corner = settings.fixed_corners->at(i);
    corner = corners_.at(i).in(frame, corner).value_or(corner);
  }
  if (GST_BUFFER_IS_DISCONT(buffer)) solver_.expect_jump();
  if (timing.late) GST_DEBUG_OBJECT(filter_, "late frame: doing less analysis");
  fresh_ = false;
  return solver_.process(frame, settings, timing);
}

void Stream::draw(GstBuffer* buffer, const Result& result, const Options& options) {
  painted_ = options.draw && (result.scene != nullptr || options.view == View::kOverlay);
  if (!painted_) return;
  // It no longer holds neutral data. The base class unsets this only on a buffer that it allocates.
  GST_BUFFER_FLAG_UNSET(buffer, GST_BUFFER_FLAG_GAP);
  const MappedFrame mapped(buffer, filter_->in_info, GST_MAP_READWRITE);
  painter_.draw(mapped.image(), result, options);
}

void Stream::report(GstBuffer* buffer, const Result& result, const Options& options) {
  log_.note(result);
  const GstStructure* fields = attach_meta(buffer, GST_BASE_TRANSFORM(filter_)->segment, result);
  if (!options.post_messages) return;
  const std::tuple news{result.state, result.maze_id, result.route_id, result.trail_state,
                        result.trail_progress};
  if (std::exchange(posted_, news) != news || options.post_every_frame) {
    gst_element_post_message(GST_ELEMENT(filter_), new_message(GST_ELEMENT(filter_), fields));
  }
}

/// One frame must not end a recording or a kiosk's day, so this warns instead of failing.
void Stream::give_up(GstBuffer* buffer, const Options& options, const std::exception& cause) {
  if (!std::exchange(failing_, true)) {
    GST_ELEMENT_WARNING(filter_, STREAM, FAILED,
                        ("A frame was passed on unsolved: %s", cause.what()), (nullptr));
  }
  painted_ = false;
  Result nothing;
  nothing.width = filter_->in_info.width;
  nothing.height = filter_->in_info.height;
  report(buffer, nothing, options);
}

}  // namespace mazesolve
