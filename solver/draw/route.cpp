#include "draw/route.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

constexpr Argb kStartColor = 0xff00c800;
constexpr Argb kGoalColor = 0xffff0000;
constexpr Argb kTrailColor = 0xff0090ff;
constexpr Argb kDrawnWallColor = 0xff1c2c80;  // blue ink, which tells them from printed walls

constexpr float kHiddenStrength = 0.5F;   // of the path where it is only remembered
constexpr float kTunnelStrength = 0.25F;  // and where it passes under a bridge

constexpr float kWholeLine = std::numeric_limits<float>::max();

bool is_hidden(const Style& style) {
  return style.path_progress <= 0 || opacity(style.path_color) == 0;
}

float scale_of(const Scene& scene, const Pose& pose) {
  return pose.scale_at(scene.middle());
}

// Frame pixels. The default grows with the root of the corridor's width: it fills the corridors of
// a tiny bitmap, and is no broad band in a close-up.
float path_width(const Scene& scene, const Pose& pose, const Style& style) {
  if (style.path_width > 0)
    return static_cast<float>(std::min<double>(style.path_width, kMaxFrameSide));
  return std::sqrt(std::max(1.F, scene.floor->corridor_width() * scale_of(scene, pose)));
}

// Frame pixels.
float status_width(const Canvas& canvas) {
  constexpr float kLinesPerFrame = 240;  // the frame's height over it
  return std::max(static_cast<float>(canvas.area().height) / kLinesPerFrame, 1.F);
}

const Bends::Line& rounded(Bends& bends, const std::shared_ptr<const Bends::Line>& line,
                           const Scene& scene, const Pose& pose) {
  return bends.rounded(line, scene.floor->corridor_width() / 2, scale_of(scene, pose),
                       scene.floor->tunnels);
}

// A square on its corner, with about the area of a disc of that `radius`.
void draw_diamond(Canvas& canvas, cv::Point2f centre, float radius, Argb color) {
  constexpr float kEdge = 0.6F;  // radii: the width of the lines that it is made of
  const cv::Point2f across(radius / static_cast<float>(canvas.frame().pixel_aspect), 0);
  const cv::Point2f down(0, radius);
  const std::array<Segment, 6> lines{{{centre - across, centre - down},
                                      {centre - down, centre + across},
                                      {centre + across, centre + down},
                                      {centre + down, centre - across},
                                      {centre - across, centre + across},
                                      {centre - down, centre + down}}};
  canvas.stroke(lines, kEdge * radius, color);
}

// From a tunnel's first mouth by its portals to the other, as far as `reach`.
void pass_under(const std::array<cv::Point2f, 4>& passage, float reach, Pen& pen) {
  const std::vector<cv::Point2f> part = first_part(passage, reach);
  for (std::size_t i = 1; i < part.size(); ++i) pen.line_to(part[i], i == 2 ? kTunnelStrength : 1);
}

// Follows the route as far as `end` along it, with less strength over the hidden stretches and
// under the floor's bridges.
void follow(const std::vector<cv::Point2f>& route, const Floor& floor,
            std::span<const Stretch> hidden, float end, Pen& pen) {
  pen.move_to(route.front());
  float travelled = 0;
  for (std::size_t i = 1; i < route.size() && travelled < end; ++i) {
    const cv::Point2f leg = route[i] - route[i - 1];
    const float leg_length = length(leg);
    if (!std::isfinite(leg_length)) {
      pen.move_to(route[i]);
      continue;
    }
    if (const auto portals = floor.tunnels.empty()
                                 ? std::nullopt
                                 : portals_between(floor.tunnels, route[i - 1], route[i])) {
      pass_under({route[i - 1], portals->front(), portals->back(), route[i]}, end - travelled, pen);
      travelled += leg_length;
      continue;
    }
    if (travelled + leg_length <= (hidden.empty() ? end : std::min(end, hidden.front().from))) {
      travelled += leg_length;
      pen.line_to(route[i]);
      continue;
    }
    const float leg_start = travelled;
    const float leg_end = std::min(travelled + leg_length, end);
    while (travelled < leg_end) {
      while (!hidden.empty() && !(hidden.front().to > travelled)) hidden = hidden.subspan(1);
      const bool seen = hidden.empty() || hidden.front().from > travelled;
      travelled = hidden.empty()
                      ? leg_end
                      : std::min(leg_end, seen ? hidden.front().from : hidden.front().to);
      pen.line_to(route[i - 1] + leg * ((travelled - leg_start) / leg_length),
                  seen ? 1 : kHiddenStrength);
    }
  }
}

}  // namespace

void RoutePainter::draw_walls(Canvas& canvas, const Scene& scene, const Pose& pose) {
  if (!scene.drawn_walls) return;
  const std::vector<cv::Point2f>& points = *scene.drawn_walls;
  pen_.begin(pose, scene.middle());
  for (std::size_t i = 1; i < points.size(); i += 2) {
    pen_.move_to(points[i - 1]);
    pen_.line_to(points[i]);
  }
  const float width = std::max(scene.floor->wall_width, 1.F) * scale_of(scene, pose);
  canvas.stroke(pen_.segments(), std::max(width, 1.F), kDrawnWallColor);
}

void RoutePainter::draw_trail(Canvas& canvas, const Scene& scene, const Pose& pose,
                              const Style& style) {
  constexpr float kTrailWidth = 1.8F;  // path widths, so that it shows on both sides of the path
  constexpr float kTipRadius = 0.9F;   // trail widths
  const Play& play = scene.play;
  if (!play.trail || !(play.by_finger || is_hidden(style))) return;
  pen_.begin(pose, scene.middle());
  follow(rounded(trail_bends_, play.trail, scene, pose), *scene.floor, {}, kWholeLine, pen_);
  const float width = kTrailWidth * path_width(scene, pose, style);
  canvas.stroke(pen_.segments(), width, kTrailColor);
  const cv::Point2f tip = pose.to_frame(play.trail->back());
  canvas.disc(tip, kTipRadius * width, kTrailColor);
  canvas.disc(tip, kTipRadius * width / 2, kWhite);
}

void RoutePainter::draw_path(Canvas& canvas, const Scene& scene, const Pose& pose,
                             const Style& style) {
  constexpr float kCoreShare = 0.4F;  // of the path's width
  constexpr float kCasing = 2;        // path widths of white, which part it from a search's colours
  constexpr float kThinnestCore = 1.5F;  // pixels: the least that covers one wherever it lies
  if (!scene.route || scene.route->empty()) return;
  const Argb color = opacity(style.path_color) > 0 ? style.path_color : Style().path_color;
  pen_.begin(pose, scene.middle());
  if (is_hidden(style)) {
    const auto end =
        static_cast<float>(std::min<double>(style.hint_length * scene.floor->pitch, kWholeLine));
    const auto& way_on = scene.play.way_on ? scene.play.way_on : scene.route;
    if (!way_on->empty())
      follow(rounded(path_bends_, way_on, scene, pose), *scene.floor, {}, end, pen_);
  } else {
    const auto share = static_cast<float>(style.path_progress);
    const Bends::Line& route = rounded(path_bends_, scene.route, scene, pose);
    follow(route, *scene.floor, scene.hidden, share >= 1 ? kWholeLine : length(route) * share,
           pen_);
  }
  const std::span<const Segment> segments = pen_.segments();
  const float width = path_width(scene, pose, style);
  if (scene.trace) canvas.stroke(segments, kCasing * width, color | ~kBlack);
  contrast_.examine(canvas.frame(), segments, color);
  canvas.stroke(segments, width, color);
  canvas.stroke(contrast_.cores(), std::min(width, std::max(width * kCoreShare, kThinnestCore)),
                contrast_.core_color());
}

void RoutePainter::draw_ends(Canvas& canvas, const Scene& scene, const Pose& pose,
                             const Style& style) {
  constexpr float kDiscRadius = 1.5F;   // path widths
  constexpr float kRimShare = 1.3F;     // the white rim's radius over the disc's
  constexpr float kSmallestRimmed = 3;  // pixels of radius
  const float width = path_width(scene, pose, style);
  const float radius = std::max(kDiscRadius * width - 1, 0.5F);  // one pixel, on a path of one
  const bool is_large = radius >= kSmallestRimmed;
  if (scene.start) {
    const cv::Point2f centre = pose.to_frame(*scene.start);
    if (is_large) canvas.disc(centre, radius * kRimShare, kWhite);
    canvas.disc(centre, radius, kStartColor);
  }
  if (!scene.goal) return;
  const cv::Point2f centre = pose.to_frame(*scene.goal);
  if (!is_large) return canvas.disc(centre, radius, kGoalColor);
  draw_diamond(canvas, centre, radius * kRimShare, kWhite);
  draw_diamond(canvas, centre, radius, kGoalColor);
}

void RoutePainter::draw_outline(Canvas& canvas, const Scene& scene, const Pose& pose, Argb color) {
  const std::array corners = corners_of(scene.bounds);
  pen_.begin(pose, scene.middle());
  pen_.move_to(corners.back());
  for (const cv::Point2f corner : corners) pen_.line_to(corner);
  canvas.stroke(pen_.segments(), status_width(canvas), color);
}

void RoutePainter::draw_spot(Canvas& canvas, const Scene& scene, const Pose& pose, cv::Rect caption,
                             Argb color) {
  constexpr int kSides = 32;
  if (!scene.spot) return;
  const cv::Point2f spot = *scene.spot;
  const float radius = std::max(scene.floor->pitch, scene.bounds.width / 25);
  pen_.begin(pose, scene.middle());
  pen_.move_to(spot + cv::Point2f(radius, 0));
  for (int i = 1; i <= kSides; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kSides;
    pen_.line_to(spot + cv::Point2f(std::cos(angle), std::sin(angle)) * radius);
  }
  if (!caption.empty()) {
    const cv::Point target = pose.to_frame(spot);
    const cv::Point2f from =
        pose.to_map(cv::Point(std::clamp(target.x, caption.x, caption.br().x),
                              std::clamp(target.y, caption.y, caption.br().y)));
    if (const float away = distance(from, spot); away > radius) {
      pen_.move_to(from);
      pen_.line_to(spot + (from - spot) * (radius / away));
    }
  }
  canvas.stroke(pen_.segments(), status_width(canvas), color);
}

}  // namespace mazesolve
