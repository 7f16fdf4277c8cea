// What the user can do to the maze in view. See `Solver`.
#pragma once

#include "mazesolve/image.hpp"
#include "report/report.hpp"

namespace mazesolve {

class Maze {
 public:
  virtual ~Maze() = default;

  virtual void pick_end(Point point, bool overrule) = 0;
  virtual void add_wall(Point from, Point to) = 0;
  virtual void erase_wall(Point from, Point to) = 0;
  virtual void trace(Point from, Point to) = 0;
  virtual void clear_trail() = 0;
};

}  // namespace mazesolve
