#include "simulate/training/colours.hpp"

#include <algorithm>

namespace mazesolve::sim {

float brightness(const Colour& colour) {
  return cv::Vec3f(colour).dot({0.114F, 0.587F, 0.299F});
}

Colour mix(const Colour& from, const Colour& to, float share) {
  return cv::Vec3f(from) * (1 - share) + cv::Vec3f(to) * share;
}

Colour hsv(float hue, float saturation, float value) {
  const auto channel = [&](float offset) {
    const float sector = std::fmod(offset + hue / 60 + 6, 6.F);
    return 255 * value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.F, 1.F));
  };
  return cv::Vec3f{channel(1), channel(3), channel(5)};
}

namespace {

Colour draw_hsv(Dice& dice, cv::Vec2d hue, cv::Vec2d saturation, cv::Vec2d value) {
  const cv::Vec3f drawn{dice.real(hue[0], hue[1]), dice.real(saturation[0], saturation[1]),
                        dice.real(value[0], value[1])};
  return hsv(drawn[0], drawn[1], drawn[2]);
}

}  // namespace

Colour any_colour(Dice& dice) {
  return draw_hsv(dice, {0, 360}, {0, dice.chance(0.5) ? 0.25 : 1}, {0.15, 1});
}

Colour vivid_colour(Dice& dice) {
  return draw_hsv(dice, {0, 360}, {0.55, 1}, {0.45, 1});
}

Colour paper_colour(Dice& dice) {
  if (dice.chance(0.35)) return Colour::all(255);
  return draw_hsv(dice, {0, 360}, {0, dice.chance(0.8) ? 0.06 : 0.4}, {0.8, 1});
}

Colour dark_colour(Dice& dice) {
  if (dice.chance(0.25)) return {};
  return draw_hsv(dice, {0, 360}, {0, 0.6}, {0.03, 0.28});
}

Colour wood_colour(Dice& dice) {
  return draw_hsv(dice, {18, 45}, {0.15, 0.65}, {0.3, 0.95});
}

Colour colour_on(const Colour& ground, Dice& dice) {
  constexpr double kPlain = 85;  // the distance between two colours that anyone tells apart
  for (;;) {
    const Colour colour = dice.chance(0.6) ? vivid_colour(dice) : any_colour(dice);
    if (cv::norm(cv::Vec3f(colour) - cv::Vec3f(ground)) > kPlain) return colour;
  }
}

Colour ink_on(const Colour& ground, Dice& dice) {
  if (dice.chance(0.25)) return colour_on(ground, dice);
  return brightness(ground) > 105 ? dark_colour(dice) : paper_colour(dice);
}

}  // namespace mazesolve::sim
