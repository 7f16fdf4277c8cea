// What becomes of the way between two ends as the doubtful pixels fall one way or the other. All in
// map pixels.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "model/doubt.hpp"
#include "model/floor.hpp"

namespace mazesolve {

/// The ratio of lengths that merely keeping further from the walls can make.
inline constexpr float kSameWay = 1.18F;

/// One way in which they may fall.
class Variant {
 public:
  /// An end that is closed gives way to the nearest `open` pixel within `play`.
  Variant(const cv::Mat1b& open, std::vector<Link> links, const std::array<cv::Point, 2>& ends,
          int play);

  [[nodiscard]] bool has_route() const { return loops_.has_value(); }
  /// Whether both have a route, and this one's is at most so many times as long.
  [[nodiscard]] bool is_within(float ratio, const Variant& other) const;
  /// It has one way to everywhere, as mazes are made and as no flaw leaves them.
  [[nodiscard]] bool is_perfect() const { return perfect_; }
  /// In the floor that the route is on.
  [[nodiscard]] std::optional<int> loops() const { return loops_; }
  /// Where its way is closed in the `narrow` one.
  [[nodiscard]] cv::Point blockage(const Variant& narrow, int play) const;

 private:
  [[nodiscard]] int length() const;

  cv::Mat1b open_;
  std::vector<Link> links_;
  std::array<cv::Point, 2> ends_;
  std::optional<int> loops_;
  bool perfect_ = false;
  mutable int steps_ = 0;  ///< 0 until `length` is first asked for
};

class RouteTest {
 public:
  /// `odds` are those of a wall, and `inside` is a probability. `unseen` is a mask, or empty. It
  /// borrows `floor`.
  RouteTest(const Floor& floor, cv::Mat1b odds, const cv::Mat1b& inside, cv::Mat1b unseen,
            const std::array<cv::Point, 2>& ends);

  /// What keeps a route from being sure, or `kBlocked` if sure walls leave none.
  [[nodiscard]] Doubt doubt() const;
  /// Gaps that are plainly narrower than every door, and make a maze's only loops, may as well be
  /// flaws in its walls, as may the narrowest in a single loop. This margin closes them, if the
  /// maze is large and has any.
  [[nodiscard]] std::optional<float> margin_against_flaws() const;
  /// Whether the way depends on the gaps that such a margin closes.
  [[nodiscard]] Doubt doubt_of_flaws(float margin) const;
  /// A mask of all that may be wall, or may hide one.
  [[nodiscard]] cv::Mat1b most_walls() const;
  /// Whether those close a way that is otherwise open.
  [[nodiscard]] bool has_doubtful_ways() const { return strict_.loops() != likely_.loops(); }
  /// Adds `obstacles`, a mask or empty, to the walls of `floor` if that leaves much the same way.
  void avoid(const cv::Mat1b& obstacles, Floor& floor) const;

 private:
  [[nodiscard]] bool passes_a_loop() const;
  [[nodiscard]] int play() const;
  [[nodiscard]] cv::Mat1b walls_over(float logits) const;
  [[nodiscard]] Variant on(const cv::Mat1b& open) const;
  [[nodiscard]] Variant without(const cv::Mat1b& walls) const;
  [[nodiscard]] Variant with_margin(float margin) const;
  [[nodiscard]] Variant leniently(const cv::Mat1b& walls) const;
  [[nodiscard]] cv::Mat1b beyond_doorsteps(cv::Mat1b mask, float pitches) const;
  [[nodiscard]] Doubt between(Reason reason, const Variant& wide, const Variant& narrow) const;

  const Floor& floor_;
  cv::Mat1b odds_, unseen_;
  std::array<cv::Point, 2> ends_;
  Variant strict_;  ///< nor does it use floor that may be the margin round the maze
  Variant likely_, lenient_;
};

}  // namespace mazesolve
