#include "map/scribbles.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/geometry.hpp"

namespace mazesolve {
namespace {

struct Line {
  cv::Point2f from, to;

  [[nodiscard]] cv::Point2f at(float share) const { return from + (to - from) * share; }
  [[nodiscard]] double distance(cv::Point2f point) const {
    const float squared = (to - from).dot(to - from);
    const float share = squared > 0 ? (point - from).dot(to - from) / squared : 0;
    return cv::norm(point - at(std::clamp(share, 0.F, 1.F)));
  }
  [[nodiscard]] cv::Rect extent(float width, cv::Size limit) const {
    return grown({cv::Point(from), cv::Point(to)}, cvCeil(width / 2) + 2, limit);
  }
};

float pen_width(const Floor& floor) {
  return std::max(floor.wall_width, 1.F);
}

/// It clears a wall that it follows inexactly, and leaves a way through one that it crosses.
float eraser_width(const Floor& floor) {
  constexpr float kCorridorShare = 0.4F;
  constexpr float kWidestCorridor = 40;  // map pixels; an empty floor is all one corridor
  return floor.wall_width + 2 + kCorridorShare * std::min(floor.corridor_width(), kWidestCorridor);
}

/// The part of the line that lies on the map. Its ends may be anywhere.
std::optional<Line> on_map(cv::Point2f from, cv::Point2f to, cv::Size size) {
  constexpr float kFar = 1e9;
  if (!(cv::norm(from) < kFar && cv::norm(to) < kFar)) return std::nullopt;
  cv::Point first = from;
  cv::Point last = to;
  if (!cv::clipLine(size, first, last)) return std::nullopt;
  return Line{first, last};
}

/// Adds to `kept` the parts of `line` that the eraser misses. Returns whether it missed all.
bool keep_missed(const Line& line, const Line& eraser, float radius,
                 std::vector<cv::Point2f>& kept) {
  const int steps = std::max(1, cvCeil(cv::norm(line.to - line.from)));
  const auto at = [&](int step) {
    return line.at(static_cast<float>(step) / static_cast<float>(steps));
  };
  int first = 0;
  for (int step = 0; step <= steps + 1; ++step) {
    if (step <= steps && eraser.distance(at(step)) > radius) continue;
    if (step > first) kept.insert(kept.end(), {at(first), at(step - 1)});
    if (step <= steps) first = step + 1;
  }
  return first == 0;
}

/// Adds `line`, unless it is a repeat or there is no more room. Returns whether it did.
bool append(const Line& line, std::vector<cv::Point2f>& lines) {
  constexpr std::size_t kMostLines = 10'000;  // five minutes of dragging; bounds time and memory
  if (lines.size() >= 2 * kMostLines) return false;
  for (std::size_t i = 0; i < lines.size(); i += 2) {
    if (lines[i] == line.from && lines[i + 1] == line.to) return false;
  }
  lines.insert(lines.end(), {line.from, line.to});
  return true;
}

void paint(const std::vector<cv::Point2f>& lines, float width, int value, cv::Mat1b& walls,
           cv::Rect area) {
  for (std::size_t i = 0; i < lines.size(); i += 2) {
    const Line line{lines[i], lines[i + 1]};
    const cv::Rect extent = line.extent(width, walls.size());
    if ((extent & area).empty()) continue;
    // Whole lines are painted and then cut, since OpenCV's clipping would move their pixels.
    cv::Mat1b stroke(extent.size(), 0);
    cv::line(stroke, cv::Point(line.from) - extent.tl(), cv::Point(line.to) - extent.tl(), 255,
             cvRound(width), cv::LINE_4);
    walls(extent & area).setTo(value, stroke((extent & area) - extent.tl()));
  }
}

}  // namespace

cv::Rect Scribbles::draw(const Floor& floor, cv::Point2f from, cv::Point2f to) {
  const std::optional<Line> line = on_map(from, to, floor.walls.size());
  if (!line) return {};
  std::vector<cv::Point2f> lines = copy_of_drawn();
  if (!append(*line, lines)) return {};
  set_drawn(std::move(lines));
  return line->extent(pen_width(floor), floor.walls.size());
}

cv::Rect Scribbles::erase(const Floor& floor, cv::Point2f from, cv::Point2f to) {
  const std::optional<Line> eraser = on_map(from, to, floor.walls.size());
  if (!eraser) return {};
  const std::vector<cv::Point2f> lines = copy_of_drawn();
  std::vector<cv::Point2f> kept;
  cv::Rect affected;
  for (std::size_t i = 0; i < lines.size(); i += 2) {
    const Line line{lines[i], lines[i + 1]};
    if (!keep_missed(line, *eraser, eraser_width(floor) / 2, kept)) {
      affected |= line.extent(pen_width(floor), floor.walls.size());
    }
  }
  if (!affected.empty()) {
    set_drawn(std::move(kept));
    return affected;
  }
  if (!append(*eraser, erased_)) return {};
  return eraser->extent(eraser_width(floor), floor.walls.size());
}

void Scribbles::apply(Floor& floor, cv::Rect area) const {
  paint(erased_, eraser_width(floor), 0, floor.walls, area);
  if (drawn_) paint(*drawn_, pen_width(floor), 255, floor.walls, area);
}

void Scribbles::carry(const std::function<cv::Point2f(cv::Point2f)>& to_new_map) {
  std::vector<cv::Point2f> lines = copy_of_drawn();
  std::ranges::transform(lines, lines.begin(), to_new_map);
  std::ranges::transform(erased_, erased_.begin(), to_new_map);
  set_drawn(std::move(lines));
}

std::vector<cv::Point2f> Scribbles::copy_of_drawn() const {
  return drawn_ ? *drawn_ : std::vector<cv::Point2f>();
}

void Scribbles::set_drawn(std::vector<cv::Point2f> lines) {
  drawn_ = lines.empty() ? nullptr : std::make_shared<std::vector<cv::Point2f>>(std::move(lines));
}

}  // namespace mazesolve
