#include "simulate/training/exposure.hpp"

#include <algorithm>

#include "image/imgproc.hpp"
#include "mask/samples.hpp"
#include "simulate/optics.hpp"
#include "simulate/training/textures.hpp"

namespace mazesolve::sim {
namespace {

/// Rounds the cosine transform of each 8x8 block, more coarsely at higher frequencies.
void compress(cv::Mat1b& plane, float step) {
  constexpr int kSide = 8;
  static const cv::Matx<float, kSide, kSide> basis = [] {
    cv::Mat1f rows;
    cv::dct(cv::Mat1f::eye(kSide, kSide), rows, cv::DCT_ROWS);
    return cv::Matx<float, kSide, kSide>(rows);
  }();
  for (int y = 0; y + kSide <= plane.rows; y += kSide) {
    for (int x = 0; x + kSide <= plane.cols; x += kSide) {
      cv::Matx<float, kSide, kSide> block;
      for (int i = 0; i < kSide * kSide; ++i) block.val[i] = plane(y + i / kSide, x + i % kSide);
      block = basis.t() * block * basis;
      for (int i = 1; i < kSide * kSide; ++i) {
        const int frequency = i / kSide + i % kSide;
        const float quantum = step * static_cast<float>(2 + frequency);
        block.val[i] = quantum * static_cast<float>(cvRound(block.val[i] / quantum));
      }
      block = basis * block * basis.t();
      for (int i = 0; i < kSide * kSide; ++i) {
        plane(y + i / kSide, x + i % kSide) = cv::saturate_cast<uchar>(block.val[i]);
      }
    }
  }
}

void tint_and_shade(Canvas& canvas) {
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  if (dice.chance(0.2)) {  // of a hand or a telephone
    const cv::Mat1f outline = cloud(size, dice.log(50, 200), dice);
    cv::Mat1b shadow;
    outline.convertTo(shadow, CV_8U, dice.log(150, 4000), -200);
    canvas.fill(shadow, dark_colour(dice), dice.real(0.15, 0.65));
  }
  const double cast = dice.chance(0.75) ? 0.05 : 0.22;
  const cv::Scalar gains{std::exp(dice.normal(cast)), std::exp(dice.normal(cast / 2)),
                         std::exp(dice.normal(cast)), 1};
  cv::multiply(canvas.picture, gains, canvas.picture);
  if (dice.chance(0.06)) {  // a window's reflection in gloss or glass
    const cv::Mat1f outline = cloud(size, dice.log(80, 300), dice) * dice.log(2, 100);
    canvas.fill(faded(cv::Mat1b(size, 255), outline), Colour::all(245), dice.real(0.3, 0.7));
  }
  if (dice.chance(0.35))
    canvas.fill(cv::Mat1b(size, 255), Colour::all(dice.whole(100, 255)), dice.real(0, 0.4));
}

}  // namespace

void photograph_scene(float pitch, Canvas& canvas) {
  Dice& dice = canvas.dice;
  tint_and_shade(canvas);
  Shot shot{.size = canvas.view.size};
  shot.exposure = dice.chance(0.86) ? dice.real(0.75, 1.25) : dice.log(0.28, 0.75);
  shot.vignette = dice.real(0, dice.chance(0.2) ? 0.9 : 0.3);
  const cv::Rect2f frame(-0.5F, -0.5F, 1, 1);
  if (dice.chance(0.2)) {
    shot.shadow = {dice.real(0.2, 0.7), dice.within(frame), dice.real(0, 360), dice.log(0.01, 0.6)};
  }
  if (dice.chance(0.2))
    shot.glare = {dice.real(0.3, 1.5), dice.within(frame) * 0.8, dice.log(0.05, 0.3)};
  shot.defocus =
      dice.chance(0.75) ? dice.real(0, 0.7) : dice.real(0.04, 0.15) * std::clamp(pitch, 5.F, 20.F);
  if (dice.chance(0.08))
    shot.motion = dice.direction() * (dice.real(0.1, 0.35) * std::min(pitch, 20.F));
  shot.noise = dice.log(0.3, dice.chance(0.2) ? 7 : 2.5);
  shot.noise_seed = dice.random.next();
  light(shot, canvas.picture);
  if (shot.glare.strength > 0) {
    constexpr int kBurnt = 225;  // black that is lit this far no longer shows on white
    cv::Mat4b black(shot.size, cv::Vec4b());
    light(shot, black);
    cv::Mat1b glare;
    cv::extractChannel(black, glare, 0);
    cv::Mat1b darkest;
    cv::extractChannel(canvas.picture, darkest, 1);
    cv::erode(darkest, darkest, cv::Mat1b(5, 5, 1));
    cv::Mat1b ink_gone = (glare > kBurnt - 50) & (darkest > 248);
    canvas.label(Label::kUnseen) |= ink_gone | (glare > kBurnt);
  }
  cv::Mat4b scratch;
  blur(shot, canvas.picture, scratch);
  if (dice.chance(0.2)) {  // the camera sharpens
    cv::GaussianBlur(canvas.picture, scratch, {}, dice.real(0.7, 1.5));
    const float amount = dice.real(0.3, 1.2);
    cv::addWeighted(canvas.picture, 1 + amount, scratch, -amount, 0, canvas.picture);
  }
  add_noise(shot, canvas.picture);
}

SheetPicture digitise(float pitch, Canvas& canvas) {
  constexpr float kFewestPixels = 5;  // to a pitch, in a file that is enlarged for reading
  Dice& dice = canvas.dice;
  const cv::Size size = canvas.view.size;
  cv::Mat image;
  cv::cvtColor(canvas.picture, image, cv::COLOR_BGRA2BGR);
  cv::cvtColor(image, image, cv::COLOR_BGR2YCrCb);
  if (pitch > kFewestPixels && dice.chance(0.25)) {
    const float scale = dice.real(std::max(0.4F, kFewestPixels / pitch), 1);
    cv::resize(image, image, cv::Size(cv::Size2f(size) * scale), 0, 0, cv::INTER_AREA);
  }
  std::array<cv::Mat1b, 3> planes;
  cv::split(image, planes.data());
  if (dice.chance(0.25)) compress(planes[0], dice.log(0.7, 5));
  const bool subsampled = dice.chance(0.4);
  for (cv::Mat1b& plane : planes) {
    const bool is_chroma = &plane != planes.data();
    if (is_chroma && subsampled) cv::resize(plane, plane, {}, 0.5, 0.5, cv::INTER_AREA);
    cv::resize(plane, plane, size);
    if (is_chroma) plane = sampled(plane, kChromaStep);
  }
  SheetPicture picture{.luma = planes[0], .chroma = {}, .seen = cv::Mat1b(size, 255)};
  cv::merge(std::vector<cv::Mat>{planes[2], planes[1]}, picture.chroma);
  return picture;
}

}  // namespace mazesolve::sim
