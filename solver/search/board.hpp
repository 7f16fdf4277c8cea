// A tile of 8x8 pixels as one 64-bit word, in which a wave advances by a few shifts.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace mazesolve {

inline constexpr int kBoardSide = 8;

/// Bit `8 * y + x` is the pixel at (x, y); that number is the pixel's *square*.
using Board = std::uint64_t;

inline constexpr Board kLeftColumn = 0x0101010101010101;

/// A bit for each row, the top one lowest. The product gathers them in its highest byte.
constexpr unsigned left_column_of(Board board) {
  return ((board & kLeftColumn) * 0x0102040810204080) >> 56;
}

constexpr Board only(int square) {
  return Board{1} << square;
}

inline int square_of(cv::Point pixel) {
  return pixel.y % kBoardSide * kBoardSide + pixel.x % kBoardSide;
}

inline cv::Point place_of(int square) {
  return {square & (kBoardSide - 1), square >> 3};
}

/// `wave` after one more four-connected step over `open`.
constexpr Board spread(Board wave, Board open) {
  const Board sideways = ((wave << 1) & ~kLeftColumn) | ((wave & ~kLeftColumn) >> 1);
  return (wave | sideways | wave << kBoardSide | wave >> kBoardSide) & open;
}

/// The tile of `mask` whose top left pixel is `origin`. Pixels beyond the mask are clear.
Board read_board(const cv::Mat1b& mask, cv::Point origin);

/// What the straight lines from `square` touch, for each of the 64 squares at which they end.
const Board* lines_from(int square);

/// Appends a shortest four-connected way over `open` between two connected squares of the tile at
/// `origin`. The first pixel is left out if `pixels` ends with it.
void append_way(Board open, cv::Point origin, int from, int to, std::vector<cv::Point>& pixels);

}  // namespace mazesolve
