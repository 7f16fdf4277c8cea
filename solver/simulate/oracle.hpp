// Says whether a reported path is right.
#pragma once

#include <span>
#include <string_view>

#include "mazesolve/image.hpp"
#include "simulate/sheet.hpp"
#include "simulate/shot.hpp"

namespace mazesolve::sim {

enum class Verdict { kRight, kMissing, kWrongEnds, kCrossesWall, kOutside, kTooLong };

/// A word for a test's message. The view is of static, null-terminated text.
std::string_view name(Verdict verdict);

/// `path` is in sheet pixels. It is right if it joins the sheet's ends, crosses no wall, stays
/// inside and is near the shortest. Between two openings it may run either way.
Verdict check_path(const Sheet& sheet, std::span<const cv::Point2f> path);

/// The same for `Result::path`, from `Sheet::picture` itself or from a frame filmed with `shot`.
Verdict check_path(const Sheet& sheet, std::span<const Point> path);
Verdict check_path(const Sheet& sheet, const Shot& shot, std::span<const Point> path);

}  // namespace mazesolve::sim
