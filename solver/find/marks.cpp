#include "find/marks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>  //DBG
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

constexpr float kLeastColour = 9;     // chroma levels: cameras' colour noise and fringes stay below
constexpr float kLargestMark = 3.2F;  // pitches across
constexpr std::size_t kMostMarks = 8;
constexpr int kInkNoise = 6;

cv::Vec2f median_of(const std::vector<cv::Vec2b>& colours) {
  cv::Vec2f middle;
  for (int component = 0; component < 2; ++component) {
    std::vector<float> values;
    values.reserve(colours.size());
    for (const cv::Vec2b& colour : colours) values.push_back(colour[component]);
    middle[component] = median(std::move(values));
  }
  return middle;
}

/// The usual colours of paper and of wall in one part of the sheet.
struct Palette {
  cv::Vec2f paper;
  cv::Vec2f wall;

  /// How far a colour is from every mixture of the two, and from the same in shade.
  [[nodiscard]] float strangeness(cv::Vec2f colour) const {
    constexpr float kHueSpread = 0.25F;  // radians by which one ink varies
    const auto from_line = [&](cv::Vec2f end, float furthest) {
      const cv::Vec2f line = end - paper;
      const float along =
          std::clamp((colour - paper).dot(line) / (line.dot(line) + 1), -0.4F, furthest);
      const cv::Vec2f rest = colour - paper - line * along;
      return std::sqrt(rest.dot(rest)) - kHueSpread * std::abs(along) * std::sqrt(line.dot(line));
    };
    return std::max(std::min(from_line(wall, 2), from_line({128, 128}, 1)), 0.F);
  }
};

/// `area` is in chroma samples. Each stroke that a row meets counts once, so that a large mark does
/// not pass for the walls' colour.
Palette palette_of(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                   cv::Rect area) {
  constexpr int kRows = 12;
  constexpr int kPaperSamples = 12;  // in a row
  const int paper_step = std::max(1, area.width / kPaperSamples);
  std::vector<cv::Vec2b> paper;
  std::vector<cv::Vec2b> wall;
  for (int y = area.y; y < area.br().y; y += std::max(1, area.height / kRows)) {
    const uchar* inks = ink[y * kChromaStep];
    for (int x = area.x + y % paper_step; x < area.br().x; x += paper_step) {
      const bool seen = picture.seen(y * kChromaStep, x * kChromaStep) != 0;
      if (seen && inks[x * kChromaStep] < 0.25F * wall_ink) paper.push_back(picture.chroma(y, x));
    }
    const auto is_wall = [least = cvRound(wall_ink / 2)](uchar value) { return value > least; };
    const uchar* end = inks + std::min(area.br().x * kChromaStep, ink.cols);
    for (const uchar* first = std::find_if(inks + area.x * kChromaStep, end, is_wall);
         first != end;) {
      const uchar* last = std::find_if_not(first, end, is_wall);
      wall.push_back(
          picture.chroma(y, static_cast<int>(first - inks + (last - first) / 2) / kChromaStep));
      first = std::find_if(last, end, is_wall);
    }
  }
  if (paper.empty()) paper = wall;
  return {median_of(paper), median_of(wall.size() < kRows ? paper : wall)};
}

/// For each chroma sample, against the palette of the few pitches round it.
cv::Mat1b strangeness_of(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                         cv::Rect bounds, float pitch) {
  const cv::Size size = picture.chroma.size();
  const int block =
      std::max(cvRound(2.5F * pitch / kChromaStep), std::max(size.width, size.height) / 8);
  const cv::Rect maze(bounds.tl() / kChromaStep, bounds.size() / kChromaStep);
  cv::Mat1b strangeness(size);
  for (int top = 0; top < size.height; top += block) {
    for (int left = 0; left < size.width; left += block) {
      const cv::Rect area = grown({left, top, block, block}, 0, size);
      // The palette comes from the nearest part of the maze.
      const cv::Point nearest(std::max(std::min(left, maze.br().x - block), maze.x),
                              std::max(std::min(top, maze.br().y - block), maze.y));
      const Palette palette = palette_of(
          picture, ink, wall_ink, grown({nearest, cv::Size(block, block)}, block * 3 / 4, size));
      for (int y = area.y; y < area.br().y; ++y) {
        for (int x = area.x; x < area.br().x; ++x) {
          const cv::Vec2f colour = picture.chroma(y, x);
          const cv::Vec2f off = colour - palette.paper;
          const bool plain = off.dot(off) < kLeastColour * kLeastColour / 4 ||
                             picture.seen(y * kChromaStep, x * kChromaStep) == 0;
          strangeness(y, x) = plain ? 0 : static_cast<uchar>(palette.strangeness(colour));
        }
      }
    }
  }
  return strangeness;
}

/// Adds the pixels of a mark whose chroma samples are `spot`, within `area`, to `cover`. What is
/// much darker than the mark is a wall that it touches.
void cover_mark(const cv::Mat1b& spot, cv::Rect area, const cv::Mat1b& ink, float wall_ink,
                cv::Mat1b& cover) {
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
  cover(pixels) |= covered & local_max(core, 2) & (ink(pixels) < darkest);
}

float radius_of(double area) {
  return static_cast<float>(std::sqrt(area / std::numbers::pi));
}

}  // namespace

cv::Vec2f tint_at(const SheetPicture& picture, cv::Point2f point, float pitch) {
  const auto usual = [&](float reach) {
    const cv::Mat2b part = picture.chroma(grown(
        {cv::Point(cvFloor(point.x / kChromaStep), cvFloor(point.y / kChromaStep)), cv::Size(1, 1)},
        cvRound(reach / kChromaStep), picture.chroma.size()));
    return median_of({part.begin(), part.end()});
  };
  return usual(0.08F * pitch) - usual(2 * pitch);
}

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
  cv::Mat1b foreign;
  const float largest = std::max(kLargestMark * pitch, 0.06F * static_cast<float>(bounds.width));
  for (int index = 0; index < spots.size(); ++index) {
    const Blob& blob = spots[index];
    if (blob.extent() * kChromaStep > largest) {
      if (foreign.empty()) foreign = cv::Mat1b(strangeness.size(), uchar{0});
      spots.paint(index, foreign, 255);
      continue;
    }
    if (radius_of(blob.area) * kChromaStep < std::max(0.06F * pitch, 1.5F)) continue;
    const cv::Rect area = grown(blob.box, 1, strangeness.size());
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

  ColourMarks result{.marks = {}, .cover = cv::Mat1b(ink.size(), uchar{0}), .foreign = {}};
  if (!foreign.empty()) cv::resize(foreign, result.foreign, ink.size(), 0, 0, cv::INTER_NEAREST);
  // Where there are many, colour is part of the drawing: only those that outshine it are marks.
  const float background = found.size() > kMostMarks ? 1.6F * found[kMostMarks].mark.salience : 0;
  for (Found& entry : found) {
    if (entry.mark.salience < std::max(background, 0.2F * found[0].mark.salience)) break;
    entry.mark.tint = tint_at(picture, entry.mark.centre, pitch);
    result.marks.push_back(entry.mark);
    if (getenv("DBG"))
      fprintf(stderr, "      mark %.0f,%.0f r/p %.2f sal %.1f tint %.0f %.0f\n",
              entry.mark.centre.x, entry.mark.centre.y, entry.mark.radius / pitch,
              entry.mark.salience, entry.mark.tint[0], entry.mark.tint[1]);  // DBG
    if (entry.mark.salience > kPlainMark || entry.mark.radius > 0.8F * wall_width + 1)
      cover_mark(entry.spot, entry.area, ink, wall_ink, result.cover);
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
