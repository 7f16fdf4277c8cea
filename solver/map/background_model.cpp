#include "map/background_model.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/geometry.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"

namespace mazesolve {
namespace {

constexpr int kLeastPitch = 4;      // map pixels; below it, distances in pitches round to nothing
constexpr int kGreatestPitch = 40;  // map pixels; it bounds the work for one tile
constexpr float kWindow = 1.25F;    // pitches
constexpr float kBand = 0.6F;       // pitches
constexpr float kSlack = 0.16F;     // corridor widths; a gap of twice this counts as a flaw anyway

/// Grey levels added to a dark ground, where a little noise would otherwise be a large share.
constexpr double kPedestal = 48;

/// Colour bleeds from a line, so the paper beside one is left out.
cv::Mat1b find_plain(const BackgroundModel& background) {
  const cv::Mat2b& chroma = background.picture.chroma;
  const cv::Mat1b bare =
      background.watched & ~local_max(background.walls, background.slack / 2 + 1);
  constexpr int kLimit = kLeastColourChange * 2 / 3;  // so that noise does not carry it over
  const cv::Vec2i paper = usual_chroma(chroma);
  cv::Mat1b plain(chroma.size());
  for (int y = 0; y < plain.rows; ++y) {
    for (int x = 0; x < plain.cols; ++x) {
      const cv::Point pixel(x * kChromaStep, y * kChromaStep);
      const bool usual = squared_difference(chroma(y, x), paper) < kLimit * kLimit;
      plain(y, x) = usual && bare(pixel) != 0 ? 255 : 0;
    }
  }
  return local_min(plain, 1);
}

/// Makes the memory what it would be with bare paper under the mark.
void lift_mark(const End& mark, BackgroundModel& background) {
  const int radius = cvCeil(mark.radius * kMarkBlur) + 1;
  const cv::Rect area = around(mark.centre, radius, background.ink.size());
  if (area.empty()) return;
  cv::Mat1b disc(area.size(), 0);
  cv::circle(disc, cv::Point(mark.centre) - area.tl(), radius, 255, cv::FILLED);
  background.ink(area).setTo(0, disc & ~background.walls(area));
  background.plain(coarsened(area, kChromaStep)) = 255;
}

}  // namespace

BackgroundModel::BackgroundModel(const Reading& reading)
    : picture(reading.picture),
      walls(reading.floor.walls),
      first_walls(reading.floor.walls),
      inside(reading.floor.inside),
      polarity(reading.polarity),
      pitch(std::clamp(cvRound(reading.floor.pitch), kLeastPitch, kGreatestPitch)),
      wall_width(reading.floor.wall_width),
      window(std::max(reading.ink_window, cvRound(kWindow * static_cast<float>(pitch))) | 1),
      slack(cvRound(kSlack * std::min(reading.floor.corridor_width(), static_cast<float>(pitch)))) {
  ink = ink_in(picture.luma);
  noise = noise_in(ink, walls | ~inside);
  wall_ink = static_cast<float>(cv::mean(ink, walls)[0]);
  watched = local_max(inside, cvRound(kBand * static_cast<float>(pitch))) & picture.seen;
  plain = find_plain(*this);
  for (const std::optional<End>& end : {reading.start, reading.goal}) {
    if (is_movable(end, reading)) lift_mark(*end, *this);
  }
}

cv::Mat1b BackgroundModel::ink_in(const cv::Mat1b& luma) const {
  const bool dark_ground = polarity == Polarity::kLightWalls;
  cv::Mat1b measured;
  measure_ink(dark_ground ? cv::Mat1b(luma * (1 - kPedestal / 255) + kPedestal) : luma, polarity,
              window, measured);
  return measured;
}

cv::Mat1b BackgroundModel::ink_nearby(cv::Rect area) const {
  const cv::Rect context = grown(area, slack, ink.size());
  return local_max(ink(context), slack)(area - context.tl());
}

void BackgroundModel::own_pictures() {
  if (walls.data != first_walls.data) return;
  walls = walls.clone();
  picture.luma = picture.luma.clone();
}

int noise_in(const cv::Mat1b& ink, const cv::Mat1b& not_paper) {
  constexpr double kUnblurred = 0.35;  // of the paper; walls blur into the rest
  constexpr double kPeaks = 1.5;       // times the ink that so much of it stays under
  return static_cast<int>(kPeaks * percentile(ink, ~not_paper, kUnblurred));
}

bool is_movable(const std::optional<End>& end, const Reading& reading) {
  const cv::Mat1b& inside = reading.floor.inside;
  return end && end->kind == End::Kind::kMark &&
         cv::Rect({}, inside.size()).contains(end->centre) && inside(end->centre) != 0;
}

}  // namespace mazesolve
