#include "find/colour.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/blobs.hpp"
#include "find/morphology.hpp"
#include "find/statistics.hpp"

namespace mazesolve {
namespace {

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
  [[nodiscard]] float strangeness(const cv::Vec2f& colour) const {
    constexpr float kHueSpread = 0.25F;  // radians by which one ink varies
    const auto from_line = [&](const cv::Vec2f& end, float furthest) {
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

/// `picture.seen`, for each chroma sample.
cv::Mat1b seen_samples(const SheetPicture& picture) {
  cv::Mat1b seen;
  cv::resize(picture.seen, seen, picture.chroma.size(), 0, 0, cv::INTER_NEAREST);
  return seen;
}

/// Fills `area` of `strangeness`, which has a pixel for each chroma sample.
void compare(const SheetPicture& picture, const Palette& palette, cv::Rect area,
             cv::Mat1b& strangeness) {
  for (int y = area.y; y < area.br().y; ++y) {
    for (int x = area.x; x < area.br().x; ++x) {
      const cv::Vec2f colour = picture.chroma(y, x);
      const cv::Vec2f off = colour - palette.paper;
      const bool plain = off.dot(off) < kLeastColour * kLeastColour / 2;
      strangeness(y, x) = plain ? 0 : static_cast<uchar>(palette.strangeness(colour));
    }
  }
}

}  // namespace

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
      compare(picture, palette, area, strangeness);
    }
  }
  // In a dim picture every colour is weaker.
  constexpr double kWellLit = 220;  // luma
  constexpr double kMostGain = 1.4;
  double brightest = 0;
  cv::minMaxLoc(picture.luma(grown(bounds, 0, picture.luma.size())), nullptr, &brightest);
  return (strangeness & seen_samples(picture)) *
         std::clamp(kWellLit / (brightest + 1), 1.0, kMostGain);
}

cv::Mat1b find_intruders(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                         cv::Rect bounds, float pitch) {
  constexpr float kBroad = 0.4F;  // pitches from its edge to its middle: no corridor has so much
  const cv::Size size = picture.chroma.size();
  const cv::Rect maze = grown({bounds.tl() / kChromaStep, bounds.size() / kChromaStep}, 0, size);
  const cv::Rect near = grown(maze, cvCeil(1.5F * pitch / kChromaStep), size);
  cv::Mat1b strangeness(size, uchar{0});
  compare(picture, palette_of(picture, ink, wall_ink, maze), near, strangeness);
  const cv::Mat1b seen = seen_samples(picture);
  strangeness &= seen;
  const int radius = cvRound(kBroad * pitch / kChromaStep);
  const cv::Mat1b cores = local_min(strangeness > kLeastColour, radius);
  if (cv::countNonZero(cores) == 0) return {};
  const Blobs things(local_max(cores, radius), Blobs::Joining::kCorners);
  cv::Mat1b intruders(size, uchar{0});
  for (int thing = 0; thing < things.size(); ++thing) {
    const cv::Rect box = things[thing].box;
    const bool leaves_frame = cv::countNonZero(~seen(grown(box, 1, size))) > 0;
    if (leaves_frame || !clear_of_edge(box - near.tl(), near.size()))
      things.paint(thing, intruders, 255);
  }
  cv::resize(intruders, intruders, ink.size(), 0, 0, cv::INTER_NEAREST);
  return intruders;
}

cv::Vec2f tint_at(const SheetPicture& picture, cv::Point2f point, float pitch) {
  const auto usual = [&](float reach) {
    const cv::Mat2b part = picture.chroma(grown(
        {cv::Point(cvFloor(point.x / kChromaStep), cvFloor(point.y / kChromaStep)), cv::Size(1, 1)},
        cvRound(reach / kChromaStep), picture.chroma.size()));
    return median_of({part.begin(), part.end()});
  };
  return usual(0.08F * pitch) - usual(2 * pitch);
}

}  // namespace mazesolve
