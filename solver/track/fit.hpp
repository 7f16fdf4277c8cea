// Fits the sheet's pose to points of the map that were found in a frame.
#pragma once

#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <opencv2/core/types.hpp>
#include <span>
#include <vector>

#include "image/pose.hpp"

namespace mazesolve {

struct Match {
  cv::Point2f on_map, in_frame;
  /// The inverse of its covariance, in map pixels. A straight wall says nothing along itself.
  cv::Matx22f certainty;
  float weight = 1;  ///< lowered for a match that the others contradict

  /// The squared length of a misfit, as far as this match can tell. Never below 0.
  [[nodiscard]] float squared(const cv::Vec2f& misfit) const {
    return 2 * std::abs(misfit.dot(certainty * misfit)) / (certainty(0, 0) + certainty(1, 1));
  }
};

/// The bend is a polynomial over the map, without the terms below degree 2 that a homography has.
inline constexpr int kBendDegree = 5;
inline constexpr int kBendTerms = (kBendDegree + 1) * (kBendDegree + 2) / 2 - 3;

/// A pose, with the coefficients that its bend was made from.
struct Shape {
  Pose pose;
  std::array<cv::Vec2f, kBendTerms> bend{};
};

/// How far the bend may change in one fit, as a multiple of what paper does between two frames.
enum class Flex { kRigid = 0, kSteady = 1, kLoose = 10 };

class Fitter {
 public:
  explicit Fitter(cv::Size map);

  /// One Gauss-Newton step. What the matches leave open stays as it was.
  void fit(std::span<const Match> matches, Flex flex, Shape& shape);

 private:
  [[nodiscard]] std::array<float, kBendTerms> terms_at(cv::Point2f point) const;
  void fill_columns(std::span<const Match> matches, const Pose& pose, int unknowns, int length);
  void mesh_bend(Shape& shape) const;

  cv::Size map_;
  cv::Point2f centre_;
  float radius_;  ///< half the map's longer side
  std::vector<float> columns_;
};

/// How far each match lies from where `pose` puts it, in map pixels.
class Misfit {
 public:
  explicit Misfit(const Pose& pose) : pose_(pose), to_map_(pose.homography.inv()) {}
  cv::Point2f operator()(const Match& match) const {
    return project(to_map_, match.in_frame) - match.on_map - pose_.bend_at(match.on_map);
  }

 private:
  const Pose& pose_;
  cv::Matx33d to_map_;
};

}  // namespace mazesolve
