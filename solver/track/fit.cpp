#include "track/fit.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

#include "image/block.hpp"
#include "track/sums.hpp"

namespace mazesolve {
namespace {

constexpr int kRigidUnknowns = 8;  // of a homography
constexpr int kAllUnknowns = kRigidUnknowns + 2 * kBendTerms;
constexpr int kMeshCells = 20;  // at most, along the map's longer side

// What is usual, as movements of the map's edge in shares of its radius. These settle whatever the
// matches leave open, such as the bend under a hand.
constexpr std::array<double, kRigidUnknowns> kUsualMove{1, 0.05, 0.05, 1, 0.05, 0.05, 0.01, 0.01};
constexpr double kUsualBend = 0.02;         // of degree 2
constexpr double kUsualBendChange = 0.001;  // the same, between frames
constexpr double kShrinkPerDegree = 0.8;    // paper bends in wide curves

struct Term {
  int x, y;  ///< degrees
};

constexpr std::array<Term, kBendTerms> kTerms = [] {
  std::array<Term, kBendTerms> terms{};
  int count = 0;
  for (int degree = 2; degree <= kBendDegree; ++degree) {
    for (int y = 0; y <= degree; ++y) terms.at(count++) = {degree - y, y};
  }
  return terms;
}();

using Powers = std::array<float, kBendDegree + 1>;

/// Legendre's polynomials, which are independent of each other between -1 and 1.
Powers legendre(float x) {
  Powers values{1, x};
  for (int i = 2; i <= kBendDegree; ++i) {
    const float inverse = 1 / static_cast<float>(i);
    values[i] = (2 - inverse) * x * values[i - 1] - (1 - inverse) * values[i - 2];
  }
  return values;
}

/// Two directions whose outer products add up to the match's weighted certainty.
std::array<cv::Vec2f, 2> square_root(const Match& match) {
  const cv::Matx22f certainty = match.certainty * match.weight;
  // Along a straight wall it is 0 but for rounding, which may go either way.
  const float first = std::sqrt(std::max(0.F, certainty(0, 0)) + 1e-9F);
  const float most = std::sqrt(std::max(0.F, certainty(1, 1)));
  const float cross = std::clamp(certainty(0, 1) / first, -most, most);
  return {{{first, cross}, {0, std::sqrt(std::max(0.F, certainty(1, 1) - cross * cross))}}};
}

}  // namespace

Fitter::Fitter(cv::Size map)
    : map_(map),
      centre_(static_cast<float>(map.width) / 2, static_cast<float>(map.height) / 2),
      radius_(std::max(centre_.x, centre_.y)) {}

std::array<float, kBendTerms> Fitter::terms_at(cv::Point2f point) const {
  const Powers across = legendre(point.x / centre_.x - 1);
  const Powers down = legendre(point.y / centre_.y - 1);
  std::array<float, kBendTerms> values{};
  for (int i = 0; i < kBendTerms; ++i) values[i] = across[kTerms[i].x] * down[kTerms[i].y];
  return values;
}

/// Two equations a match: a column for each unknown, and a last one for the misfit.
void Fitter::fill_columns(std::span<const Match> matches, const Pose& pose, int unknowns,
                          int length) {
  columns_.assign(static_cast<std::size_t>(unknowns + 1) * length, 0);
  const Misfit misfit(pose);
  float* row = columns_.data();
  for (const Match& match : matches) {
    const cv::Vec2f error = misfit(match);
    const cv::Vec2f at = (match.on_map + pose.bend_at(match.on_map) - centre_) / radius_;
    const bool bends = unknowns > kRigidUnknowns;
    const auto terms = bends ? terms_at(match.on_map) : std::array<float, kBendTerms>{};
    for (const cv::Vec2f& along : square_root(match)) {
      float* entry = row++;
      const auto put = [&](float value) {
        *entry = value;
        entry += length;
      };
      for (const float part : {along[0], along[1]}) {
        for (const float factor : {1.F, at[0], at[1]}) put(part * factor);
      }
      for (const float factor : {at[0], at[1]}) put(along.dot(at) * factor);
      for (int i = 0; bends && i < kBendTerms; ++i) {
        put(along[0] * terms[i]);
        put(along[1] * terms[i]);
      }
      *entry = along.dot(error);
    }
  }
}

void Fitter::fit(std::span<const Match> matches, Flex flex, Shape& shape) {
  const int unknowns = flex == Flex::kRigid ? kRigidUnknowns : kAllUnknowns;
  const int length = static_cast<int>(cv::alignSize(2 * matches.size(), kColumnMultiple));
  fill_columns(matches, shape.pose, unknowns, length);
  std::array<double, std::size_t{kAllUnknowns + 1} * (kAllUnknowns + 1)> normal;
  const std::size_t stride = unknowns + 1;
  multiply_columns(columns_.data(), length, unknowns + 1, normal.data());
  double* step = &normal[unknowns * stride];

  const auto stiffness = [&](double usual) { return 1 / (usual * radius_ * usual * radius_); };
  for (int i = 0; i < kRigidUnknowns; ++i) normal[i * stride + i] += stiffness(kUsualMove[i]);
  for (int i = kRigidUnknowns; i < unknowns; ++i) {
    const int term = (i - kRigidUnknowns) / 2;
    const double size = std::pow(kShrinkPerDegree, kTerms[term].x + kTerms[term].y - 2);
    const double to_flat = stiffness(kUsualBend * size);
    normal[i * stride + i] += to_flat + stiffness(kUsualBendChange * static_cast<int>(flex) * size);
    step[i] -= to_flat * shape.bend[term][i % 2];
  }
  if (!cv::Cholesky(normal.data(), stride * sizeof(double), unknowns, step, sizeof(double), 1))
    return;

  const cv::Matx33d move(step[1], step[2], step[0], step[4], step[5], step[3], -step[6], -step[7],
                         0);
  const cv::Matx33d from_unit(radius_, 0, centre_.x, 0, radius_, centre_.y, 0, 0, 1);
  shape.pose.homography = shape.pose.homography * from_unit *
                          (cv::Matx33d::eye() + move * (1 / radius_)) * from_unit.inv();
  // Its scale means nothing, and would otherwise run away over a long stream.
  shape.pose.homography *= 1 / (shape.pose.homography * cv::Vec3d(centre_.x, centre_.y, 1))[2];
  if (flex == Flex::kRigid) return;
  for (int i = kRigidUnknowns; i < unknowns; ++i) {
    shape.bend[(i - kRigidUnknowns) / 2][i % 2] += static_cast<float>(step[i]);
  }
  mesh_bend(shape);
}

void Fitter::mesh_bend(Shape& shape) const {
  // With nodes on the corners of the samplers' blocks, they follow the mesh exactly.
  const int spacing = kBlockSide * cvCeil(2 * radius_ / (kMeshCells * kBlockSide));
  cv::Mat2f mesh(cv::divUp(map_.height, spacing) + 1, cv::divUp(map_.width, spacing) + 1);
  constexpr float kFurthest = 1.25F;  // half maps from the middle; polynomials soar beyond the edge
  const auto powers_at = [&](int node, float centre) {
    return legendre(std::min(static_cast<float>(node * spacing) / centre - 1, kFurthest));
  };
  std::array<Powers, kMeshCells + 1> across{};
  for (int column = 0; column < mesh.cols; ++column)
    across.at(column) = powers_at(column, centre_.x);
  for (int row = 0; row < mesh.rows; ++row) {
    const Powers down = powers_at(row, centre_.y);
    std::array<cv::Vec2f, kBendDegree + 1> of_row{};
    for (int i = 0; i < kBendTerms; ++i) of_row[kTerms[i].x] += shape.bend[i] * down[kTerms[i].y];
    for (int column = 0; column < mesh.cols; ++column) {
      cv::Vec2f sum;
      for (int i = 0; i <= kBendDegree; ++i) sum += of_row[i] * across[column][i];
      mesh(row, column) = sum;
    }
  }
  shape.pose.bend = mesh;
  shape.pose.bend_spacing = static_cast<float>(spacing);
}

}  // namespace mazesolve
