#include "simulate/oracle.hpp"

#include <algorithm>
#include <array>

#include "image/imgproc.hpp"

namespace mazesolve::sim {
namespace {

constexpr float kEndReach = 1;         // pitches from an opening's or a mark's middle
constexpr float kChamberReach = 1.5F;  // pitches from a chamber's
constexpr float kLongest = 1.15F;      // times the true route, which is itself a little angular

bool has_two_openings(const Sheet& sheet) {
  return sheet.maze().ends == Ends::kOpenings || sheet.maze().ends == Ends::kArrows;
}

/// Close to `end`, and not in the next corridor.
bool reaches(const Sheet& sheet, cv::Point2f point, cv::Point2f end, float pitches) {
  constexpr float kRoundACorner = 2.5F;  // times the reach
  const float reach = pitches * sheet.pitch();
  if (!(distance(point, end) <= reach)) return false;
  if (!sheet.blocks(Line{point, end})) return true;
  const Line way = sheet.route(point, end);
  return !way.empty() && length(way) <= kRoundACorner * reach;
}

bool joins_ends(const Sheet& sheet, cv::Point2f first, cv::Point2f last) {
  const float goal_reach = sheet.maze().ends == Ends::kChamber ? kChamberReach : kEndReach;
  return reaches(sheet, first, sheet.start(), kEndReach) &&
         reaches(sheet, last, sheet.goal(), goal_reach);
}

/// A path that crosses no wall can leave only by an opening, and must turn to come back.
bool strays_outside(const Sheet& sheet, std::span<const cv::Point2f> path) {
  return std::ranges::any_of(path, [&sheet](cv::Point2f point) {
    const float to_end = std::min(distance(point, sheet.start()), distance(point, sheet.goal()));
    return !(to_end <= kEndReach * sheet.pitch()) &&
           cv::pointPolygonTest(sheet.maze().outline, point, false) < 0;
  });
}

Line as_line(std::span<const Point> path) {
  Line line;
  for (const Point point : path) line.emplace_back(cv::Point2d(point.x, point.y));
  return line;
}

}  // namespace

std::string_view name(Verdict verdict) {
  constexpr std::array kNames{"right",        "missing", "wrong-ends",
                              "crosses-wall", "outside", "too-long"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Verdict check_path(const Sheet& sheet, std::span<const cv::Point2f> path) {
  if (path.empty()) return Verdict::kMissing;
  if (!joins_ends(sheet, path.front(), path.back()) &&
      !(has_two_openings(sheet) && joins_ends(sheet, path.back(), path.front()))) {
    return Verdict::kWrongEnds;
  }
  if (sheet.blocks(path)) return Verdict::kCrossesWall;
  if (strays_outside(sheet, path)) return Verdict::kOutside;
  if (length(path) > kLongest * length(sheet.route()) + sheet.pitch()) return Verdict::kTooLong;
  return Verdict::kRight;
}

Verdict check_path(const Sheet& sheet, std::span<const Point> path) {
  return check_path(sheet, as_line(path));
}

Verdict check_path(const Sheet& sheet, const Shot& shot, std::span<const Point> path) {
  const Projection projection(sheet, shot);
  const Line in_frame = as_line(path);
  // A straight line in the frame is a curve on bent paper, so it is followed in short steps.
  constexpr float kMostSteps = 64;
  Line line;
  for (std::size_t i = 0; i < in_frame.size(); ++i) {
    const cv::Point2f end = projection.to_sheet(in_frame[i]);
    const float pitches = i == 0 ? 0 : distance(line.back(), end) / sheet.pitch();
    const int steps = static_cast<int>(std::min(kMostSteps, pitches)) + 1;
    for (int step = 1; step < steps; ++step) {
      const cv::Point2f run = in_frame[i] - in_frame[i - 1];
      line.push_back(projection.to_sheet(in_frame[i - 1] + run * step / steps));
    }
    line.push_back(end);
  }
  return check_path(sheet, line);
}

}  // namespace mazesolve::sim
