#include "search/board.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "search/line_of_sight.hpp"

namespace mazesolve {
namespace {

constexpr int kSquares = kBoardSide * kBoardSide;

/// The low bits of eight bytes, as one byte.
Board pack(const uchar* bytes, std::size_t count) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t row = 0;
  std::memcpy(&row, bytes, count);
  return left_column_of(row);
}

}  // namespace

Board read_board(const cv::Mat1b& mask, cv::Point origin) {
  const int width = mask.cols - origin.x;
  const int height = std::min(kBoardSide, mask.rows - origin.y);
  Board board = 0;
  for (int y = 0; y < height; ++y) {
    const uchar* row = &mask(origin.y + y, origin.x);
    board |= (width >= kBoardSide ? pack(row, kBoardSide) : pack(row, width)) << (y * kBoardSide);
  }
  return board;
}

const Board* lines_from(int square) {
  static const auto kLines = [] {
    std::array<std::array<Board, kSquares>, kSquares> lines{};
    for (int from = 0; from < kSquares; ++from) {
      for (int to = 0; to <= from; ++to) {
        all_pixels_on(place_of(from), place_of(to), [&](int x, int y) {
          lines[from][to] |= only(square_of({x, y}));
          return true;
        });
        lines[to][from] = lines[from][to];
      }
    }
    return lines;
  }();
  return kLines[square].data();
}

void append_way(Board open, cv::Point origin, int from, int to, std::vector<cv::Point>& pixels) {
  const Board straight = lines_from(from)[to];
  if ((straight & ~open) == 0) open = straight;

  Board here = only(from);
  std::array<Board, kSquares> within;  // that many steps of `to`
  int steps = 0;
  for (within[0] = only(to); (within[steps] & here) == 0; ++steps) {
    within[steps + 1] = spread(within[steps], open);
  }
  const cv::Point first = origin + place_of(from);
  if (pixels.empty() || pixels.back() != first) pixels.push_back(first);
  while (steps-- > 0) {
    const int square = std::countr_zero(spread(here, within[steps]));
    here = only(square);
    pixels.push_back(origin + place_of(square));
  }
}

}  // namespace mazesolve
