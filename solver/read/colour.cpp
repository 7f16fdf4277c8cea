#include "read/colour.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/geometry.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

/// The colours that paper takes with more and more of one ink. All are less the paper's own.
class Mixtures {
 public:
  /// `most` is the greatest multiple of `ink` that is one of them.
  Mixtures(cv::Vec2f ink, float most)
      : u_(ink[0]),
        v_(ink[1]),
        most_(most),
        per_square_(1 / (ink.dot(ink) + 1)),
        spread_(kHueSpread * std::sqrt(ink.dot(ink))) {}

  [[nodiscard]] float distance_to(float u, float v) const {
    const float along = std::min(std::max((u * u_ + v * v_) * per_square_, kOvershoot), most_);
    const float off_u = u - u_ * along;
    const float off_v = v - v_ * along;
    return std::sqrt(off_u * off_u + off_v * off_v) - spread_ * std::abs(along);
  }

 private:
  static constexpr float kHueSpread = 0.25F;  // radians by which one ink varies
  static constexpr float kOvershoot = -0.4F;  // of the ink, in the fringe that sharpening leaves
  float u_, v_, most_, per_square_, spread_;
};

/// The usual colours of paper and of wall in one part of the sheet.
struct Palette {
  cv::Vec2f paper;
  cv::Vec2f wall;
};

/// `area` is in chroma samples. Each stroke that a row meets counts once, so that a large mark does
/// not pass for the walls' colour.
Palette palette_of(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                   cv::Rect area) {
  constexpr int kRows = 12;
  constexpr int kPaperSamples = 12;  // in a row
  constexpr float kBlank = 0.25F;    // of a wall's ink
  const int paper_step = std::max(1, area.width / kPaperSamples);
  const auto is_wall = [least = cvRound(wall_ink / 2)](uchar value) { return value > least; };
  ColourCount paper;
  ColourCount wall;
  for (int y = area.y; y < area.br().y; y += std::max(1, area.height / kRows)) {
    const uchar* inks = ink[y * kChromaStep];
    for (int x = area.x + y % paper_step; x < area.br().x; x += paper_step) {
      const bool seen = picture.seen(y * kChromaStep, x * kChromaStep) != 0;
      if (seen && inks[x * kChromaStep] < kBlank * wall_ink) paper.add(picture.chroma(y, x));
    }
    const uchar* end = inks + std::min(area.br().x * kChromaStep, ink.cols);
    for (const uchar* first = std::find_if(inks + area.x * kChromaStep, end, is_wall);
         first != end;) {
      const uchar* last = std::find_if_not(first, end, is_wall);
      wall.add(
          picture.chroma(y, static_cast<int>(first - inks + (last - first) / 2) / kChromaStep));
      first = std::find_if(last, end, is_wall);
    }
  }
  const cv::Vec2f usual = (paper.total() > 0 ? paper : wall).median();
  return {usual, wall.total() < kRows ? usual : wall.median()};
}

/// Fills `area` of `strangeness` with how far each chroma sample is from every mixture of the
/// palette's two colours, and from the paper in shade.
void compare(const SheetPicture& picture, const Palette& palette, cv::Rect area,
             cv::Mat1b& strangeness) {
  constexpr float kPurestWall = 2;  // times its usual colour, which the paper beside it dilutes
  const Mixtures with_wall(palette.wall - palette.paper, kPurestWall);
  const Mixtures with_shade(cv::Vec2f::all(128) - palette.paper, 1);
  const float paper_u = palette.paper[0];
  const float paper_v = palette.paper[1];
  for (int y = area.y; y < area.br().y; ++y) {
    const cv::Vec2b* const colours = &picture.chroma(y, area.x);
    std::transform(
        colours, colours + area.width, &strangeness(y, area.x), [=](const cv::Vec2b& colour) {
          const float u = colour[0] - paper_u;
          const float v = colour[1] - paper_v;
          const auto distance =
              static_cast<int>(std::min(with_wall.distance_to(u, v), with_shade.distance_to(u, v)));
          return static_cast<uchar>(std::max(distance, 0));
        });
  }
}

/// `picture.seen`, for each chroma sample.
cv::Mat1b seen_samples(const SheetPicture& picture) {
  return sampled(picture.seen, kChromaStep);
}

/// In a dim picture every colour is weaker. This is the factor that makes up for it.
double gain_for(const cv::Mat1b& luma) {
  constexpr double kWellLit = 220;   // luma
  constexpr double kMostGain = 1.4;  // with more, a dim picture's noise would pass for colour
  double brightest = 0;
  cv::minMaxLoc(luma, nullptr, &brightest);
  return std::clamp(kWellLit / (brightest + 1), 1.0, kMostGain);
}

}  // namespace

cv::Mat1b strangeness_of(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                         cv::Rect bounds, float pitch) {
  constexpr float kLeastBlock = 2.5F;  // pitches that share a palette: so that it has walls
  constexpr int kMostBlocks = 8;       // across the map; light and ink change more slowly
  const cv::Size size = picture.chroma.size();
  const int block = std::max(cvRound(kLeastBlock * pitch / kChromaStep),
                             std::max(size.width, size.height) / kMostBlocks);
  const int context = block * 3 / 4;  // so that a mark that fills its block is not the paper
  const cv::Rect maze(bounds.tl() / kChromaStep, bounds.size() / kChromaStep);
  cv::Mat1b strangeness(size);
  for (int top = 0; top < size.height; top += block) {
    for (int left = 0; left < size.width; left += block) {
      // The palette comes from the nearest part of the maze.
      const cv::Point nearest(std::max(std::min(left, maze.br().x - block), maze.x),
                              std::max(std::min(top, maze.br().y - block), maze.y));
      const Palette palette = palette_of(picture, ink, wall_ink,
                                         grown({nearest, cv::Size(block, block)}, context, size));
      compare(picture, palette, grown({left, top, block, block}, 0, size), strangeness);
    }
  }
  return (strangeness & seen_samples(picture)) *
         gain_for(picture.luma(grown(bounds, 0, picture.luma.size())));
}

cv::Mat1b find_intruders(const SheetPicture& picture, const cv::Mat1b& ink, float wall_ink,
                         cv::Rect bounds, float pitch) {
  constexpr float kBroad = 0.4F;  // pitches from its edge to its middle: no corridor has so much
  constexpr float kAfar = 1.5F;   // pitches outside the maze, which a mark beside it stays within
  const cv::Size size = picture.chroma.size();
  const cv::Rect maze = grown({bounds.tl() / kChromaStep, bounds.size() / kChromaStep}, 0, size);
  const cv::Rect near = grown(maze, cvCeil(kAfar * pitch / kChromaStep), size);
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
    if (leaves_frame || !clear_of_edge(box - near.tl(), near.size())) {
      things.paint(thing, intruders, 255);
    }
  }
  return enlarged(intruders, kChromaStep, {{}, ink.size()});
}

cv::Vec2f tint_at(const SheetPicture& picture, cv::Point2f point, float pitch) {
  // Pitches from the point.
  constexpr float kSmallestMark = 0.08F;
  constexpr float kMostlyPaper = 2;
  const cv::Point sample(cvFloor(point.x / kChromaStep), cvFloor(point.y / kChromaStep));
  const auto usual = [&](float pitches) {
    const cv::Rect area =
        around(sample, cvRound(pitches * pitch / kChromaStep), picture.chroma.size());
    ColourCount colours;
    for (int y = area.y; y < area.br().y; ++y) {
      for (int x = area.x; x < area.br().x; ++x) colours.add(picture.chroma(y, x));
    }
    return colours.median();
  };
  return usual(kSmallestMark) - usual(kMostlyPaper);
}

}  // namespace mazesolve
