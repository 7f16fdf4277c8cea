// Surfaces that fill a whole picture. Lengths are in its pixels.
#pragma once

#include "simulate/training/canvas.hpp"

namespace mazesolve::sim {

/// Smooth noise with a spread of about 1, and features of `grain` pixels each way.
cv::Mat1f cloud(cv::Size size, cv::Size2f grain, Dice& dice);
inline cv::Mat1f cloud(cv::Size size, float grain, Dice& dice) {
  return cloud(size, {grain, grain}, dice);
}

/// `from` where `share` is 0 or less, and `to` where it is 1 or more.
cv::Mat4b two_tone(const Colour& from, const Colour& to, const cv::Mat1f& share);
cv::Mat4b rainbow(cv::Size size, Dice& dice);
/// Wood, stone, carpet, metal or foliage in about this colour. `depth` is the spread of its
/// brightness, as a share, and `unit` the size of its middling features.
cv::Mat4b material(cv::Size size, const Colour& colour, float depth, float unit, Dice& dice);
/// A piece of a photograph, or a material if there is none.
cv::Mat4b photograph(Canvas& canvas);

}  // namespace mazesolve::sim
