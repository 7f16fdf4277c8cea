#include "simulate/tiling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <map>
#include <numbers>

namespace mazesolve::sim {
namespace {

constexpr float kRoot3 = std::numbers::sqrt3_v<float>;

/// Joins polygons whose corners are whole numbers, so that shared sides match exactly.
class Lattice {
 public:
  /// `unit` is a lattice step in pitches.
  explicit Lattice(cv::Point2f unit) : unit_(unit) {}

  /// `corners` run clockwise, relative to `at`.
  void add_cell(cv::Point at, std::initializer_list<cv::Point> corners) {
    const int cell = static_cast<int>(tiling_.cells.size());
    cv::Point2f sum;
    cv::Point from = at + *std::prev(corners.end());
    for (const cv::Point corner : corners) {
      const cv::Point to = at + corner;
      if (const auto shared = unshared_.extract({to.y, to.x, from.y, from.x})) {
        tiling_.walls[shared.mapped()].other = cell;
      } else {
        unshared_[{from.y, from.x, to.y, to.x}] = static_cast<int>(tiling_.walls.size());
        tiling_.walls.push_back({.line = {place(from), place(to)}, .cell = cell});
      }
      sum += place(to);
      from = to;
    }
    tiling_.cells.push_back(sum / static_cast<float>(corners.size()));
  }

  Tiling finish() && {
    for (auto side = unshared_.begin(); side != unshared_.end();) {
      const auto [from_y, from_x, to_y, to_x] = side->first;
      tiling_.rim.push_back(side->second);
      unshared_.erase(side);
      side = unshared_.lower_bound({to_y, to_x, -1, -1});
      if (side != unshared_.end() && (side->first[0] != to_y || side->first[1] != to_x)) break;
    }
    return std::move(tiling_);
  }

 private:
  [[nodiscard]] cv::Point2f place(cv::Point corner) const {
    return {unit_.x * static_cast<float>(corner.x), unit_.y * static_cast<float>(corner.y)};
  }

  cv::Point2f unit_;
  Tiling tiling_;
  std::map<std::array<int, 4>, int> unshared_;  ///< walls, by their ends' y and x
};

}  // namespace

Tiling square_tiling(const cv::Mat1b& floor) {
  Lattice lattice({1, 1});
  for (int y = 0; y < floor.rows; ++y) {
    for (int x = 0; x < floor.cols; ++x) {
      if (floor(y, x) != 0) lattice.add_cell({x, y}, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
    }
  }
  return std::move(lattice).finish();
}

Tiling hexagonal_tiling(int cells) {
  Lattice lattice({0.5F, 0.5F / kRoot3});
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) {
      lattice.add_cell({2 * column + row % 2, 3 * row},
                       {{1, 0}, {2, 1}, {2, 3}, {1, 4}, {0, 3}, {0, 1}});
    }
  }
  return std::move(lattice).finish();
}

Tiling triangular_tiling(int rows) {
  Lattice lattice({1 / kRoot3, 1});
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column <= row; ++column) {
      const cv::Point apex(rows - row + 2 * column, row);
      lattice.add_cell(apex, {{0, 0}, {1, 1}, {-1, 1}});
      if (column < row) lattice.add_cell(apex, {{0, 0}, {2, 0}, {1, 1}});
    }
  }
  return std::move(lattice).finish();
}

Tiling circular_tiling(int cells) {
  constexpr double kWidestCell = 1.7;  // pitches along its inner wall; wider ones are halved
  constexpr int kArcSteps = 4;
  const int radius = (cells + 1) / 2;
  const auto polar = [radius](double reach, double turns) {
    return cv::Point2f(cv::Point2d(radius, radius) + reach * heading(kTurn * (turns - 0.25)));
  };
  const auto arc = [&polar](int reach, int index, int count) {
    Line line;
    for (int step = 0; step <= kArcSteps; ++step) {
      line.push_back(polar(reach, (index + static_cast<double>(step) / kArcSteps) / count));
    }
    return line;
  };

  Tiling tiling;
  tiling.cells.push_back(polar(0, 0));
  int inner_count = 1;
  for (int ring = 1; ring < radius; ++ring) {
    const bool split = kTurn * ring / inner_count > kWidestCell;
    const int count = ring == 1 ? 6 : inner_count * (split ? 2 : 1);
    const int first = static_cast<int>(tiling.cells.size());
    for (int i = 0; i < count; ++i) {
      const double turns = static_cast<double>(i) / count;
      tiling.cells.push_back(polar(ring + 0.5, turns + 0.5 / count));
      tiling.walls.push_back(
          {arc(ring, i, count), first + i, first - inner_count + i * inner_count / count});
      tiling.walls.push_back({{polar(ring, turns), polar(ring + 1, turns)},
                              first + i,
                              first + (i + count - 1) % count});
      if (ring + 1 == radius) {
        tiling.rim.push_back(static_cast<int>(tiling.walls.size()));
        tiling.walls.push_back({arc(radius, i, count), first + i});
      }
    }
    inner_count = count;
  }
  return tiling;
}

}  // namespace mazesolve::sim
