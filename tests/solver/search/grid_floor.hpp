// A square maze as an exact floor, whose walls can be put up and taken down one by one.
#pragma once

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>
#include <queue>
#include <vector>

#include "model/floor.hpp"

namespace mazesolve::test {

class GridFloor {
 public:
  /// The wall on the east or south of a cell.
  struct Wall {
    cv::Point cell;
    bool south = false;
  };

  /// A depth-first maze, with `loops` of its walls (a share from 0 to 1) then taken out.
  GridFloor(cv::Size cells, int pitch, int wall_width, double loops, cv::RNG& random)
      : cells_(cells), pitch_(pitch), wall_width_(wall_width) {
    const cv::Size size = cells * pitch + cv::Size(wall_width, wall_width);
    floor.walls = cv::Mat1b(size, 255);
    floor.inside = cv::Mat1b(size, 255);
    floor.pitch = static_cast<float>(pitch);
    floor.wall_width = static_cast<float>(wall_width);
    floor.margin = pitch < 8 ? 0 : floor.corridor_width() / 6;
    carve(random);
    for (int i = cvRound(loops * cells.area()); i > 0; --i) floor.walls(area(any_wall(random))) = 0;
    floor.measure();
  }

  [[nodiscard]] cv::Point middle(cv::Point cell) const {
    const int offset = (pitch_ + wall_width_ - 1) / 2;
    return cell * pitch_ + cv::Point(offset, offset);
  }
  [[nodiscard]] cv::Point last_cell() const { return cv::Point(cells_) - cv::Point(1, 1); }
  [[nodiscard]] cv::Point any_cell(cv::RNG& random) const {
    return {random.uniform(0, cells_.width), random.uniform(0, cells_.height)};
  }
  [[nodiscard]] Wall any_wall(cv::RNG& random) const {
    const bool south = random.uniform(0, 2) == 1;
    return {{random.uniform(0, cells_.width - (south ? 0 : 1)),
             random.uniform(0, cells_.height - (south ? 1 : 0))},
            south};
  }
  [[nodiscard]] bool stands(Wall wall) const { return floor.walls(area(wall).tl()) != 0; }

  /// These return the area of the floor that was rewritten.
  cv::Rect paint(cv::Rect where, bool wall) {
    where &= cv::Rect({}, floor.walls.size());
    floor.walls(where) = wall ? 255 : 0;
    return floor.measure(where);
  }
  cv::Rect toggle(Wall wall) { return paint(area(wall), !stands(wall)); }

  /// The length in pixels of the shortest way along the middles, taking each turn on a quarter
  /// circle; negative if there is none.
  [[nodiscard]] double shortest_way(cv::Point from, cv::Point to) const {
    using Entry = std::pair<double, int>;  // minus the length; 4 * cell + heading
    std::priority_queue<Entry> queue;
    std::vector<bool> done(static_cast<std::size_t>(cells_.area()) * 4);
    const auto state = [&](cv::Point cell, int heading) {
      return (cell.y * cells_.width + cell.x) * 4 + heading;
    };
    for (int heading = 0; heading < 4; ++heading) queue.emplace(0, state(from, heading));
    while (!queue.empty()) {
      const auto [length, at] = queue.top();
      queue.pop();
      if (done[at]) continue;
      done[at] = true;
      const cv::Point cell(at / 4 % cells_.width, at / 4 / cells_.width);
      if (cell == to) return -length;
      for (int heading = 0; heading < 4; ++heading) {
        const cv::Point next = cell + kSteps.at(heading);
        if (!has(next) || stands(between(cell, next))) continue;
        const double saved = heading == at % 4 ? 0 : (1 - CV_PI / 4) * (pitch_ - wall_width_);
        queue.emplace(length - pitch_ + saved, state(next, heading));
      }
    }
    return -1;
  }

  Floor floor;

 private:
  inline static const std::array<cv::Point, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

  static Wall between(cv::Point a, cv::Point b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, a.x == b.x};
  }
  [[nodiscard]] bool has(cv::Point cell) const { return cv::Rect({}, cells_).contains(cell); }
  [[nodiscard]] cv::Rect room(cv::Point cell) const {
    return {cell * pitch_ + cv::Point(wall_width_, wall_width_),
            cv::Size(pitch_ - wall_width_, pitch_ - wall_width_)};
  }
  [[nodiscard]] cv::Rect area(Wall wall) const {
    const cv::Rect cell = room(wall.cell);
    return wall.south ? cv::Rect(cell.x, cell.br().y, cell.width, wall_width_)
                      : cv::Rect(cell.br().x, cell.y, wall_width_, cell.height);
  }

  void carve(cv::RNG& random) {
    floor.walls(room({0, 0})) = 0;
    for (std::vector<cv::Point> branch{{0, 0}}; !branch.empty();) {
      const cv::Point cell = branch.back();
      std::vector<cv::Point> choices;
      for (const cv::Point& step : kSteps) {
        if (has(cell + step) && floor.walls(middle(cell + step)) != 0)
          choices.push_back(cell + step);
      }
      if (choices.empty()) {
        branch.pop_back();
        continue;
      }
      const cv::Point next = choices[random(choices.size())];
      floor.walls(room(cell) | room(next)) = 0;
      branch.push_back(next);
    }
  }

  cv::Size cells_;
  int pitch_;
  int wall_width_;
};

}  // namespace mazesolve::test
