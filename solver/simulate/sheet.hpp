// A maze on paper, and the truth about it.
//
// Positions are in *sheet pixels*: those of `Sheet::picture`, with centres at whole numbers.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "simulate/maze.hpp"
#include "simulate/paint.hpp"
#include "simulate/robot.hpp"

namespace mazesolve::sim {

enum class Pen {
  kPrint,
  kBold,    ///< walls nearly as wide as the corridors
  kSketch,  ///< a ballpoint in an unsteady hand
  kChalk,   ///< light and grainy on a dark board
};

struct Look {
  Pen pen = Pen::kPrint;
  float pitch = 32;                         ///< sheet pixels
  float wall_width = 0;                     ///< pitches; 0 is the pen's own
  std::optional<cv::Vec3b> ink{}, paper{};  ///< B, G, R; unset is the pen's own
  float margin = 0.14F;      ///< paper round the maze, as a share of the maze's longer side
  float mark_width = 0.56F;  ///< pitches
  std::string title{};       ///< printed above the maze
};

/// A value: copy it to keep the truth from before an edit.
class Sheet {
 public:
  explicit Sheet(const MazeSpec& spec = {}, const Look& look = {});

  /// BGR, flat and evenly lit.
  [[nodiscard]] cv::Mat3b picture() const;
  /// The paper with its walls, arrows and title.
  [[nodiscard]] const Drawing& drawing() const { return drawing_; }
  /// What lies on top of that: the marks, and all that was `add`ed.
  [[nodiscard]] std::vector<Stroke> overlay() const;

  /// The maze, in sheet pixels.
  [[nodiscard]] const Maze& maze() const { return maze_; }
  [[nodiscard]] cv::Size size() const { return drawing_.size; }
  [[nodiscard]] cv::Rect2f bounds() const { return bounds_; }  ///< of the walls' centre lines
  [[nodiscard]] float pitch() const { return look_.pitch; }
  [[nodiscard]] float wall_width() const { return look_.wall_width * look_.pitch; }
  [[nodiscard]] cv::Point2f start() const { return maze_.start; }
  [[nodiscard]] cv::Point2f goal() const { return maze_.goal; }
  [[nodiscard]] const std::vector<Stroke>& added() const { return added_; }

  /// The shortest way through the middles of cells and doors; empty if there is none.
  [[nodiscard]] Line route() const { return route(start(), goal()); }
  [[nodiscard]] Line route(cv::Point2f from, cv::Point2f to) const;
  /// Whether `line` runs through a standing wall or something `add`ed. Grazing does not count,
  /// nor does a tunnel that it follows from end to end.
  [[nodiscard]] bool blocks(std::span<const cv::Point2f> line) const;
  /// 255 on the standing walls and on what was `add`ed.
  [[nodiscard]] cv::Mat1b wall_mask() const;
  /// 255 within the outline.
  [[nodiscard]] cv::Mat1b inside_mask() const;

  // Edits. A wall is named by its index in `maze().walls`.

  /// Draws or rubs out a wall.
  void set_wall(int wall, bool standing);
  /// Shows only the first `share` of a wall, as a pen or an eraser leaves it halfway. It counts as
  /// standing only when it is whole.
  void set_wall_share(int wall, float share);
  /// A line or an object anywhere on the sheet, which no route may cross.
  void add(const Stroke& barrier);
  /// A line in the sheet's own pen, for `add`.
  [[nodiscard]] Stroke pen_stroke(cv::Point2f from, cv::Point2f to) const;
  /// Moves the start, and its mark if it has one.
  void move_start(cv::Point2f to) { maze_.start = to; }
  /// Stands it at the start, in place of the mark.
  void set_robot(const Robot& robot) { robot_ = robot; }

  /// The doors on the route, from start to goal, without its tunnels.
  [[nodiscard]] std::vector<int> doors_on_route() const;
  /// A door that lengthens the route much when it is walled up, yet leaves one. Needs loops.
  [[nodiscard]] std::optional<int> door_with_detour() const;
  /// The inner wall that shortens the route most when it is rubbed out.
  [[nodiscard]] std::optional<int> wall_with_shortcut() const;

 private:
  [[nodiscard]] bool blocks_on_one_level(std::span<const cv::Point2f> line) const;
  void draw();
  void draw_line(Line line, float share = 1);
  void draw_tubes();
  void draw_arrows();

  Look look_;  ///< with the pen's defaults filled in
  Shape shape_;
  Maze maze_;
  cv::Rect2f bounds_;
  std::vector<float> shares_;  ///< how much of each wall is drawn
  std::vector<Stroke> added_;
  std::optional<Robot> robot_;
  Drawing drawing_;
};

}  // namespace mazesolve::sim
