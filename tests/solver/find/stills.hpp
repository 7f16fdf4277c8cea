// Solves single pictures, and judges the result. Include it last, as suite.hpp.
#pragma once

#include "image/imgproc.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/camera.hpp"
#include "simulate/frame.hpp"
#include "simulate/oracle.hpp"

#include "../suite.hpp"

namespace mazesolve::test {

using sim::Ends;
using sim::Pen;
using sim::Shape;
using sim::Sheet;

inline const cv::Scalar kBlack = cv::Scalar::all(25);
inline const cv::Scalar kWhite = cv::Scalar::all(240);

inline Result solve(const cv::Mat3b& picture, const Settings& settings = {}) {
  sim::Frame frame(picture, sim::Format::kI420);
  return Solver().process(frame.image(), settings);
}

inline void expect_right(sim::Verdict verdict, const Result& result) {
  ck_assert_msg(verdict == sim::Verdict::kRight, "%s (%s %s)", name(verdict).data(),
                name(result.state).data(), name(result.reason).data());
}

/// `picture` is the sheet's own, perhaps drawn over or extended to the right and below.
inline void expect_route(const Sheet& sheet, const cv::Mat3b& picture,
                         const Settings& settings = {}) {
  const Result result = solve(picture, settings);
  expect_right(sim::check_path(sheet, result.path), result);
}

inline void expect_route(const Sheet& sheet, const sim::Shot& shot) {
  const Result result = solve(sim::Camera().film(sheet, shot));
  expect_right(sim::check_path(sheet, shot, result.path), result);
}

inline void expect_state(const cv::Mat3b& picture, State state) {
  ck_assert_str_eq(name(solve(picture).state).data(), name(state).data());
}

inline Settings given_ends(const Sheet& sheet) {
  Settings settings;
  settings.start = {sheet.start().x, sheet.start().y};
  settings.goal = {sheet.goal().x, sheet.goal().y};
  return settings;
}

inline unsigned seed(int repeat) {
  return 700 + static_cast<unsigned>(repeat);
}

}  // namespace mazesolve::test
