#include "simulate/training/textures.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "simulate/props.hpp"

namespace mazesolve::sim {
namespace {

cv::Mat4b shaded(const cv::Mat1f& levels, const std::array<Colour, 256>& palette) {
  cv::Mat4b texture(levels.size());
  std::transform(levels[0], levels[0] + levels.total(), texture[0], [&](float level) {
    const Colour& colour = palette.at(cv::saturate_cast<uchar>(255 * level));
    return cv::Vec4b(colour[0], colour[1], colour[2], 255);
  });
  return texture;
}

cv::Mat1f wood_grain(cv::Size size, Dice& dice) {
  static const cv::Mat1f rings = [] {
    cv::Mat1b grey;
    cv::extractChannel(wood(cv::Vec3b::all(128)), grey, 0);
    return cv::Mat1f((cv::Mat1f(grey) - 128) / 14);
  }();
  const cv::Point2f along = dice.direction() * dice.log(0.5, 2.5);
  cv::Mat1f grain;
  cv::warpAffine(rings, grain,
                 cv::Matx23f{along.x / 3, along.y / 3, 0, -along.y, along.x, dice.real(0, 500)},
                 size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_WRAP);
  return grain;
}

}  // namespace

cv::Mat1f cloud(cv::Size size, cv::Size2f grain, Dice& dice) {
  const cv::Size2f pixels = size;
  cv::Mat1f noise(std::min(size.height, cvCeil(pixels.height / grain.height) + 1),
                  std::min(size.width, cvCeil(pixels.width / grain.width) + 1));
  dice.random.fill(noise, cv::RNG::UNIFORM, -2, 2);
  cv::resize(noise, noise, size, 0, 0, cv::INTER_CUBIC);
  return noise;
}

cv::Mat4b two_tone(const Colour& from, const Colour& to, const cv::Mat1f& share) {
  std::array<Colour, 256> palette;
  for (int i = 0; i < 256; ++i) palette.at(i) = mix(from, to, static_cast<float>(i) / 255);
  return shaded(share, palette);
}

cv::Mat4b rainbow(cv::Size size, Dice& dice) {
  const cv::Vec3f first{dice.real(0, 360), dice.real(0.6, 1), dice.real(0.5, 0.95)};
  const float span = dice.real(0.3, 2);
  std::array<Colour, 256> palette;
  for (int i = 0; i < 256; ++i) {
    palette.at(i) = hsv(first[0] + span * static_cast<float>(i), first[1], first[2]);
  }
  return shaded(cloud(size, dice.log(10, 200), dice) * 0.25 + 0.5, palette);
}

cv::Mat4b material(cv::Size size, const Colour& colour, float depth, float unit, Dice& dice) {
  constexpr float kSpreads = 3;  // from the mean to either end of the palette
  cv::Mat1f relief;
  switch (dice.weighted({3, 3, 2, 1, 1})) {
    case 0:
      relief = wood_grain(size, dice);
      break;
    case 1:  // stone and concrete
      relief = cloud(size, unit * dice.log(1, 5), dice) * 0.7;
      relief += cloud(size, unit * dice.log(0.1, 0.6), dice) * 0.6;
      break;
    case 2:  // carpet, gravel and foliage
      relief = cloud(size, std::max(1.F, unit * dice.log(0.04, 0.25)), dice);
      break;
    case 3:  // brushed metal and cloth
      relief = cloud(size, {unit * dice.log(2, 10), unit * dice.log(0.08, 1)}, dice);
      break;
    default:  // veins and creases
      relief = cv::abs(cloud(size, unit * dice.log(1, 5), dice));
      cv::sqrt(relief, relief);
      relief = (relief - 0.8) * dice.among({2.5, -2.5});
  }
  const float reach = kSpreads * depth;
  return two_tone(colour * (1 - reach), colour * (1 + reach) + Colour::all(cvRound(25 * reach)),
                  relief / (2 * kSpreads) + 0.5);
}

cv::Mat4b photograph(Canvas& canvas) {
  Dice& dice = canvas.dice;
  if (canvas.assets.photographs.empty()) {
    return material(canvas.view.size, any_colour(dice), 0.25F, 20, dice);
  }
  const cv::Mat3b& source = dice.among(canvas.assets.photographs);
  const cv::Point2f axis = dice.direction() * dice.log(0.6, 2);
  const cv::Point2f origin = dice.within(cv::Rect({}, source.size()));
  cv::Mat piece;
  cv::warpAffine(source, piece, cv::Matx23f(axis.x, -axis.y, origin.x, axis.y, axis.x, origin.y),
                 canvas.view.size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REFLECT);
  cv::cvtColor(piece, piece, dice.chance(0.6) ? cv::COLOR_BGR2BGRA : cv::COLOR_RGB2BGRA);
  return piece;
}

}  // namespace mazesolve::sim
