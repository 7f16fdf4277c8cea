#include "find/marks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/colour.hpp"
#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kLargestMark = 3.2F;  // pitches across
constexpr std::size_t kMostMarks = 8;
constexpr int kInkNoise = 6;
constexpr float kAsDark = 0.75F;  // of a wall's ink

/// Adds the pixels of a mark whose chroma samples are `spot`, within `area`, to `cover`. What is
/// much darker than the mark is a wall that it touches.
void cover_mark(const cv::Mat1b& spot, cv::Rect area, const cv::Mat1b& ink, float wall_ink,
                float pitch, cv::Mat1b& cover) {
  std::vector<float> inks;
  for (int y = 0; y < spot.rows; ++y) {
    for (int x = 0; x < spot.cols; ++x) {
      if (spot(y, x) != 0) inks.push_back(ink((area.tl() + cv::Point(x, y)) * kChromaStep));
    }
  }
  const float own = median(std::move(inks));
  const float darkest = own + std::max(0.4F * (wall_ink - own), 0.08F * wall_ink);
  const cv::Rect pixels =
      cv::Rect(area.tl() * kChromaStep, area.size() * kChromaStep) & cv::Rect({}, ink.size());
  cv::Mat1b core;
  cv::resize(spot, core, {}, kChromaStep, kChromaStep, cv::INTER_NEAREST);
  core = core(cv::Rect({}, pixels.size()));
  // The mark's edge reaches beyond its colour: follow it down, but not up the side of a wall.
  cv::Mat1b covered = core & (ink(pixels) < darkest);
  const cv::Mat1b plateau = cv::max(ink(pixels), std::min(own, darkest));
  covered |= ink(pixels) < local_max(plateau & covered, 1) + kInkNoise;
  covered |= ink(pixels) < local_max(ink(pixels) & covered, 1);
  covered &= local_max(core, 2) & (ink(pixels) < darkest);
  // A wall that touches a mark as dark as itself goes on along the mark's rim.
  if (own > kAsDark * wall_ink) {
    const cv::Mat1b stubs = (ink(pixels) > kAsDark * wall_ink) & ~covered;
    covered &= local_min(covered, kChromaStep + 1) | ~local_max(stubs, cvRound(pitch / 5));
  }
  cover(pixels) |= covered;
}

float radius_of(double area) {
  return static_cast<float>(std::sqrt(area / std::numbers::pi));
}

}  // namespace

ColourMarks find_colour_marks(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                              cv::Rect bounds, float pitch, float wall_width) {
  const cv::Mat1b strangeness = strangeness_of(picture, ink, wall_ink, bounds, pitch);
  const Blobs spots(strangeness > kLeastColour, Blobs::Joining::kCorners);
  struct Found {
    Mark mark;
    cv::Rect area;
    cv::Mat1b spot;
  };
  std::vector<Found> found;

  const float largest = std::max(kLargestMark * pitch, 0.06F * static_cast<float>(bounds.width));
  for (const Blob& blob : spots) {
    if (blob.extent() * kChromaStep > largest ||
        radius_of(blob.area) * kChromaStep < std::max(0.06F * pitch, 1.5F))
      continue;
    const cv::Rect area = grown(blob.box, 2, strangeness.size());
    double peak = 0;
    cv::minMaxLoc(strangeness(blob.box), nullptr, &peak);
    const cv::Mat1b spot = strangeness(area) > std::max<double>(0.4 * peak, kLeastColour);
    const cv::Moments moments = cv::moments(spot, true);
    const float radius = radius_of(moments.m00) * kChromaStep;
    // A disc has 1; a stroke four times as long as it is wide has about 2.
    const float sprawl =
        share(2 * std::numbers::pi * (moments.mu20 + moments.mu02), moments.m00 * moments.m00);
    const float salience = static_cast<float>(cv::mean(strangeness(area), spot)[0]) / kLeastColour *
                           std::sqrt(std::min(radius / (0.25F * pitch), 1.F)) *
                           ramp(radius, 1, 2.5F) * ramp(sprawl, 5, 1.5F);
    if (salience < 1) continue;
    const cv::Point2f centre =
        (cv::Point2d(area.tl()) + cv::Point2d(moments.m10, moments.m01) / moments.m00) *
        kChromaStep;
    found.push_back({{centre, radius, {}, salience}, area, spot});
  }
  std::stable_sort(found.begin(), found.end(), [](const Found& a, const Found& b) {
    return a.mark.salience > b.mark.salience;
  });

  ColourMarks result{.marks = {}, .cover = cv::Mat1b(ink.size(), uchar{0})};

  // Where there are many, colour is part of the drawing: only those that outshine it are marks.
  const float background = found.size() > kMostMarks ? 1.6F * found[kMostMarks].mark.salience : 0;
  for (Found& entry : found) {
    if (entry.mark.salience < std::max(background, 0.12F * found[0].mark.salience)) break;
    entry.mark.tint = tint_at(picture, entry.mark.centre, pitch);
    result.marks.push_back(entry.mark);
    if (entry.mark.salience > kPlainMark || entry.mark.radius > 0.8F * wall_width + 1)
      cover_mark(entry.spot, entry.area, ink, wall_ink, pitch, result.cover);
  }
  return result;
}

std::vector<Mark> find_solid_marks(const Floor& floor) {
  const int window = cvRound(std::max(0.4F * floor.pitch, 2.2F * floor.wall_width + 2)) | 1;
  if (static_cast<float>(window) > 0.9F * floor.pitch) return {};
  const float crossing = 1 - std::pow(1 - (floor.wall_width + 1) / static_cast<float>(window), 2.F);
  const float solid = std::lerp(crossing, 1.F, 0.55F);
  cv::Mat1b density;
  cv::blur(floor.walls, density, {window, window});
  std::vector<Mark> marks;
  for (const Blob& core : Blobs(density > 255 * solid, Blobs::Joining::kCorners)) {
    if (core.extent() > floor.pitch) continue;
    double peak = 0;
    cv::minMaxLoc(density(core.box), nullptr, &peak);
    const float radius = radius_of(core.area) + 0.3F * static_cast<float>(window);
    marks.push_back({core.centre, radius, {}, share(radius * peak / 255, 0.3 * window * solid)});
  }
  std::stable_sort(marks.begin(), marks.end(),
                   [](const Mark& a, const Mark& b) { return a.salience > b.salience; });
  return marks;
}

}  // namespace mazesolve
