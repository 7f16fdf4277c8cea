// Tells the maze, partly hidden, from another one on the same grid. Both match in patches. But a
// hand only takes walls away, while another maze also has walls where this one has floor.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "image/luma.hpp"
#include "model/reading.hpp"

namespace mazesolve {

class MatchVerifier {
 public:
  /// `map` is the reading's luma.
  MatchVerifier(const Reading& reading, const LumaSource& map);
  void refresh(const LumaSource& map, cv::Rect area);

  /// The energy of the lines that the frame shows off this maze's walls, over that of those on
  /// them. Noise and the creases of a hand give a few hundredths; another maze a tenth if it is
  /// small or bold, and otherwise a half.
  [[nodiscard]] float foreign_lines(const LumaSource& frame, const Pose& pose) const;

 private:
  static constexpr int kSide = 32;      ///< samples across a window
  static constexpr int kMostReach = 4;  ///< and its margin, in which no line is measured
  using Samples = std::array<std::uint8_t, std::size_t{kSide} * kSide>;

  struct Spot {
    cv::Point2f centre;
    Samples walls{};   ///< 1 on them
    float energy = 0;  ///< of their lines
  };

  /// How much each sample is darker than those on both sides of it. An edge gives nothing.
  [[nodiscard]] Samples lines_in(Samples luma) const;
  void cut(const LumaSource& map, Spot& spot) const;

  float step_;  ///< map pixels between samples
  int reach_;   ///< samples from the middle of a wall to the floor beside it

  bool light_walls_;
  std::vector<Spot> spots_;
};

}  // namespace mazesolve
