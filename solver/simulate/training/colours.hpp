// The colours of paper, ink and things. They are B, G, R.
#pragma once

#include <opencv2/core/matx.hpp>

#include "simulate/training/dice.hpp"

namespace mazesolve::sim {

using Colour = cv::Vec3b;

float brightness(const Colour& colour);
Colour mix(const Colour& from, const Colour& to, float share);
/// `hue` is in degrees, and the others run from 0 to 1.
Colour hsv(float hue, float saturation, float value);

Colour any_colour(Dice& dice);
Colour vivid_colour(Dice& dice);
Colour paper_colour(Dice& dice);
Colour dark_colour(Dice& dice);
Colour wood_colour(Dice& dice);
/// One that plainly shows on `ground`, by its brightness or by its hue alone.
Colour colour_on(const Colour& ground, Dice& dice);
/// As print or a pen is on `ground`: mostly black or white.
Colour ink_on(const Colour& ground, Dice& dice);

}  // namespace mazesolve::sim
