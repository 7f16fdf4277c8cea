// Runs the mazesolve command, and judges what it prints.
#pragma once

#include <string>
#include <vector>

#include "examples/media.hpp"
#include "examples/program.hpp"
#include "mazesolve/image.hpp"

namespace mazesolve::test {

/// The whole command line.
Words command(const Words& arguments);

/// An array of points from the last line of `--json`.
std::vector<Point> points_in(const std::string& lines, const char* field);

/// Runs with `--json`, and requires the right route through `sheet`, shown `scale` times its size.
void expect_route(const Words& arguments, const sim::Sheet& sheet = marked_sheet(),
                  double scale = 1);

/// Requires status 2, and one line that holds `subject` and `cause`.
void expect_fault(const Outcome& outcome, const std::string& subject, const std::string& cause);

}  // namespace mazesolve::test
