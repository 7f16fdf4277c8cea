// Things that people put on a sheet. Unlike those that are `add`ed to it, they bar no route.
#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "simulate/camera.hpp"

namespace mazesolve::test {

using Strokes = std::vector<sim::Stroke>;

inline sim::Sheet with(sim::Sheet sheet, const Strokes& strokes) {
  for (const sim::Stroke& stroke : strokes) sheet.add(stroke);
  return sheet;
}

/// The middle of the wall whose loss would shorten the route most.
inline cv::Point2f tempting_wall(const sim::Sheet& sheet) {
  return sheet.maze().walls[sheet.wall_with_shortcut().value()].middle();
}

/// A square note, with a little shadow.
inline Strokes note(const sim::Sheet& sheet, cv::Point2f at, const cv::Vec3b& colour,
                    float pitches = 2.2F) {
  const float side = pitches * sheet.pitch();
  const cv::Point2f shadow = at + cv::Point2f(1.5F, 1.5F);
  const cv::Point2f along(0.1F, 0.02F);
  return {{.from = shadow, .to = shadow + along, .width = side, .opacity = 0.25F, .block = true},
          {.from = at, .to = at + along, .width = side, .color = colour, .block = true}};
}

/// A finger or a pen that reaches from `tip` away from the maze's middle.
inline Strokes finger(const sim::Sheet& sheet, cv::Point2f tip, const cv::Vec3b& colour,
                      float pitches) {
  const cv::Point2f away = tip - centre_of(sheet.bounds()) + cv::Point2f(1, 2);
  const cv::Point2f base = tip + away * (sheet.bounds().width / length(away));
  const float width = pitches * sheet.pitch();
  return {{.from = tip, .to = base, .width = 1.15F * width, .color = colour * 0.8},
          {.from = tip, .to = base, .width = width, .color = colour}};
}

/// A shaky line along the first `share` of the route.
inline Strokes attempt(const sim::Sheet& sheet, const cv::Vec3b& colour, float pitches,
                       float share = 1) {
  cv::RNG random(1);
  sim::Line line = first_part(sheet.route(), share * length(sheet.route()));
  for (cv::Point2f& point : line)
    point +=
        cv::Point2f(random.uniform(-1.F, 1.F), random.uniform(-1.F, 1.F)) * (sheet.pitch() / 12);
  Strokes strokes;
  for (std::size_t i = 1; i < line.size(); ++i)
    strokes.push_back({line[i - 1], line[i], pitches * sheet.pitch(), colour});
  return strokes;
}

inline sim::Glare glare_on(const sim::Sheet& sheet, const sim::Shot& shot, cv::Point2f at) {
  const cv::Point2d pixel = sim::Projection(sheet, shot).to_frame(at);
  return {.strength = 1.1,
          .centre = {pixel.x / shot.size.width - 0.5, pixel.y / shot.size.height - 0.5},
          .radius = 0.1};
}

}  // namespace mazesolve::test
