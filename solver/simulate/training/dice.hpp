// The random choices of which a training picture is made.
#pragma once

#include <cmath>
#include <initializer_list>
#include <opencv2/core.hpp>
#include <vector>

#include "simulate/geometry.hpp"
#include "simulate/random.hpp"

namespace mazesolve::sim {

class Dice {
 public:
  explicit Dice(unsigned seed) : random(seeded(seed)) {}

  bool chance(double probability) { return random.uniform(0., 1.) < probability; }
  float real(double low, double high) { return static_cast<float>(random.uniform(low, high)); }
  /// Each ratio is as likely as any other.
  float log(double low, double high) { return std::exp(real(std::log(low), std::log(high))); }
  /// Both bounds are included.
  int whole(int low, int high) { return random.uniform(low, high + 1); }
  float normal(double spread) { return static_cast<float>(random.gaussian(spread)); }
  cv::Point2f jitter(double spread) { return {normal(spread), normal(spread)}; }
  cv::Point2f direction() { return heading(real(0, kTurn)); }
  cv::Point2f within(const cv::Rect2f& box) {
    return {real(box.x, box.br().x), real(box.y, box.br().y)};
  }

  template <typename T>
  const T& among(const std::vector<T>& items) {
    return items[random.next() % items.size()];
  }
  template <typename T>
  T among(std::initializer_list<T> items) {
    return items.begin()[random.next() % items.size()];
  }
  /// An index into `weights`, each as often as its weight.
  int weighted(std::initializer_list<double> weights) {
    double left = 0;
    for (const double weight : weights) left += weight;
    left *= random.uniform(0., 1.);
    int index = 0;
    for (const double weight : weights) index += (left -= weight) > 0 ? 1 : 0;
    return index;
  }

  cv::RNG random;
};

}  // namespace mazesolve::sim
