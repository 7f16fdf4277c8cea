// An arena with so few walls that it looks like no maze, but on which the user has put both ends.
#pragma once

#include <array>
#include <optional>

#include "mazesolve/image.hpp"
#include "read/sheet_labels.hpp"

namespace mazesolve {

/// Labels, from ink alone, for the floor that has both `ends` on it, if a line closes it all round.
/// They are in frame pixels.
std::optional<SheetLabels> label_enclosure(const Image& frame, std::array<cv::Point2f, 2> ends);

/// The whole frame in grey, with two ends on it.
struct Overview {
  MapLayout layout;
  cv::Mat1b luma;
  std::array<cv::Point, 2> ends;
};

/// At about so many pixels along its `longer_side`. Nothing if an end is outside it.
std::optional<Overview> overview(const Image& frame, int longer_side,
                                 std::array<cv::Point2f, 2> ends);

/// Labels for an overview, which say that a mask of `lines` is a maze within a convex `hull`.
std::optional<SheetLabels> label_lines(const cv::Mat1b& lines, const std::vector<cv::Point>& hull,
                                       float pitch, const MapLayout& layout);

}  // namespace mazesolve
