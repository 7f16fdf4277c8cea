#include "simulate/training/partition.hpp"

#include <algorithm>
#include <utility>

namespace mazesolve::sim {
namespace {

constexpr float kNarrowestDoor = 0.5F;

cv::Rect2f transposed(const cv::Rect2f& box) {
  return {box.y, box.x, box.height, box.width};
}

/// `corridor` is the usual width in this part. `upright` is for a last cut that ran down.
void divide(const cv::Rect2f& box, float corridor, bool upright, Dice& dice,
            std::vector<cv::Rect2f>& rooms) {
  constexpr float kTwoCorridors = 1.8F;
  const bool wide = box.width > kTwoCorridors * corridor;
  const bool tall = box.height > kTwoCorridors * corridor;
  const double left_whole = wide && tall ? (box.area() < 9 && !rooms.empty() ? 0.2 : 0) : 0.75;
  if ((!wide && !tall) || dice.chance(left_whole)) return rooms.push_back(box);
  upright = wide && tall ? upright == dice.chance(0.5) : wide;
  const cv::Rect2f whole = upright ? box : transposed(box);
  const float least = 0.85F * corridor;
  const float strip = std::min(corridor * dice.real(0.85, 1.2), whole.width - least);
  const float cut = dice.among({strip, whole.width - strip, dice.real(least, whole.width - least)});
  for (const cv::Rect2f& part :
       {cv::Rect2f(whole.x, whole.y, cut, whole.height),
        cv::Rect2f(whole.x + cut, whole.y, whole.width - cut, whole.height)}) {
    divide(upright ? part : transposed(part),
           std::clamp(corridor * std::exp(dice.normal(0.13)), 0.62F, 1.6F), upright, dice, rooms);
  }
}

/// Adds the walls along one upright line, or with `turned` along a level one.
struct Border {
  float x;
  bool turned;
  Tiling& tiling;

  /// In pieces of about a pitch, which bend and open one by one.
  void add(float top, float bottom, int cell, int other) const {
    if (bottom - top < 1e-3F) return;
    const int pieces = std::max(cvRound(bottom - top), 1);
    const auto at = [&](int piece) {
      const float y =
          std::lerp(top, bottom, static_cast<float>(piece) / static_cast<float>(pieces));
      return turned ? cv::Point2f(y, x) : cv::Point2f(x, y);
    };
    for (int piece = 0; piece < pieces; ++piece)
      tiling.walls.push_back({{at(piece), at(piece + 1)}, cell, other});
  }

  /// With a door at one end, or somewhere between.
  void add_with_door(float top, float bottom, int cell, int other, Dice& dice) const {
    if (bottom - top < kNarrowestDoor) return add(top, bottom, cell, cell);
    const float door = std::min(bottom - top, dice.real(kNarrowestDoor, 1.2));
    const float from = dice.among({top, bottom - door, dice.real(top, bottom - door)});
    add(top, from, cell, cell);
    add(from, from + door, cell, other);
    add(from + door, bottom, cell, cell);
  }
};

}  // namespace

Tiling partitioned_tiling(int cells, Dice& dice) {
  const auto width = static_cast<float>(cells);
  const cv::Rect2f box(0, 0, width, std::max(3.F, width * dice.real(0.55, 1)));
  std::vector<cv::Rect2f> rooms;
  divide(box, 1, dice.chance(0.5), dice, rooms);

  Tiling tiling;
  for (const cv::Rect2f& room : rooms) tiling.cells.push_back(centre_of(room));
  const auto meet = [](float a, float b) { return std::abs(a - b) < 1e-3F; };
  for (const bool turned : {false, true}) {
    const auto seen = [&](const cv::Rect2f& area) { return turned ? transposed(area) : area; };
    for (int cell = 0; cell < std::ssize(rooms); ++cell) {
      const cv::Rect2f room = seen(rooms[cell]);
      const Border right{room.br().x, turned, tiling};
      if (meet(room.x, 0)) Border{0, turned, tiling}.add(room.y, room.br().y, cell, kOutside);
      if (meet(right.x, seen(box).width)) right.add(room.y, room.br().y, cell, kOutside);
      for (int other = 0; other < std::ssize(rooms); ++other) {
        const cv::Rect2f next = seen(rooms[other]);
        if (meet(next.x, right.x)) {
          right.add_with_door(std::max(room.y, next.y), std::min(room.br().y, next.br().y), cell,
                              other, dice);
        }
      }
    }
  }
  return tiling;
}

}  // namespace mazesolve::sim
