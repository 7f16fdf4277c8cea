#include "map/verdict.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "map/blank_cover.hpp"
#include "map/strokes.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"

namespace mazesolve {
namespace {

constexpr int kLeastPixels = 3;  // fewer are noise

// Percentiles, as shares. The outer two leave out stray pixels.
constexpr double kLow = 0.1;
constexpr double kMedian = 0.5;
constexpr double kHigh = 0.9;

/// Motion blurs only the walls that lie across it, so focus is judged by the faintest of them.
constexpr double kFaintestWalls = 0.15;  // the share of the walls round a change
constexpr int kSharpEnough = 40;         // percent of their ink that these must have kept
/// Blur leaves thick walls their ink, but spreads it over more than this share of the floor.
constexpr double kMostSmeared = 0.06;
constexpr double kFaded = 0.75;      // of the ink that walls further away have kept
constexpr double kMostFading = 0.3;  // such wall beside an erasure, as a share of what was erased
/// Paper that an eraser has cleared lies within these multiples of the shades around it.
constexpr double kDarkestSmudge = 0.72;
constexpr double kBrightestPaper = 1.08;
constexpr int kNoise = 3;  // grey levels

constexpr float kLongestNewOpening = 2.5F;  // pitches; losing more outer wall means a cover
constexpr int kLargestObstacle = 6;         // pitches
constexpr double kCompact = 0.45;           // of the square on a blot's length; a disc fills 0.79
constexpr int kDeepestShadow = 160;         // ink; a shadow keeps over a third of the light
constexpr double kEvenLight = 0.8;          // the ratio of dim to bright paper where no shadow is
/// Of the pixels with a quarter of a blot's greatest ink, the share with three quarters. A bell
/// curve, such as glare or a soft shadow, has 0.21; an object's edge is steeper.
constexpr double kSteepEdge = 0.4;

int count(const cv::Mat1b& mask) {
  return cv::countNonZero(mask);
}

bool any(const cv::Mat1b& mask) {
  return count(mask) >= kLeastPixels;
}

/// The outermost walls, and the openings in them.
cv::Mat1b rim(const BackgroundModel& background, cv::Rect area) {
  return background.inside(area) &
         ~local_min(background.inside(area), cvCeil(background.wall_width));
}

// Pitches.
constexpr float kNearBlot = 2.F / 3;  // takes in the walls on either side of it
constexpr float kStub = 1.F / 3;      // that may reach over the outline without altering it

int pixels_in(float pitches, const BackgroundModel& background) {
  return cvFloor(pitches * static_cast<float>(background.pitch));
}

cv::Mat1b within_outline(const BackgroundModel& background, cv::Rect area) {
  return local_max(background.inside(area), pixels_in(kStub, background));
}

/// Answers the questions that tell one kind of change from another.
class Examination {
 public:
  Examination(const BackgroundModel& background, const Comparison& comparison, const Blot& blot)
      : background_(background),
        now_(comparison),
        blot_(blot),
        kept_(ink_kept(background, comparison)),
        close_(local_max(blot.all, background.slack + 2)),
        near_(local_max(blot.all, pixels_in(kNearBlot, background) + 1)),
        far_(local_max(near_, background.pitch)) {}

  /// It is wider than a pen's line, or has colour where it has no ink.
  [[nodiscard]] bool has_body() const {
    constexpr float kBoldPen = 1.5F;    // wall widths
    constexpr float kBlur = 2;          // pixels
    constexpr float kWidestPen = 0.4F;  // pitches; a marker may be far bolder than the print
    const float widest =
        std::max(kBoldPen * background_.wall_width + kBlur, kWidestPen * background_.pitch);
    return count(local_min(blot_.added, cvRound(widest / 2))) > 0 ||
           count(blot_.coloured & ~local_max(now_.strokes(), kChromaStep)) > background_.pitch;
  }

  /// It is about as wide as it is long, like a ball or a crumb.
  [[nodiscard]] bool is_compact() const {
    const cv::Rect extent = cv::boundingRect(blot_.all);
    const int length = std::max(extent.width, extent.height);
    return length > background_.wall_width && count(blot_.all) > kCompact * length * length;
  }

  /// It is long, and narrower than a corridor, as a crayon's or a highlighter's line is.
  [[nodiscard]] bool is_streak() const {
    constexpr int kLong = 2;          // pitches
    constexpr float kNarrow = 0.33F;  // pitches from its middle to its edge
    const cv::Rect extent = cv::boundingRect(blot_.all);
    return !any(blot_.lost) && std::max(extent.width, extent.height) > kLong * background_.pitch &&
           !any(local_min(over_walls(), pixels_in(kNarrow, background_)));
  }

  /// Walls pass under it, as they do under a pen that lies on the sheet.
  [[nodiscard]] bool lies_over_walls() const {
    return static_cast<float>(count(over_walls() & background_.walls(now_.area))) >
           background_.wall_width * static_cast<float>(background_.pitch) / 2;
  }

  [[nodiscard]] bool meets_a_stroke() const {
    return !background_.strokes.empty() && any(close_ & background_.strokes(now_.area));
  }

  /// It has not moved out of the region in which it was noticed, and is no part of something
  /// larger.
  [[nodiscard]] bool is_whole() const { return !any(blot_.others & local_max(blot_.all, 2)); }

  [[nodiscard]] bool is_in_focus() const {
    const cv::Mat1b round_about = far_ & ~close_ & background_.inside(now_.area);
    const cv::Mat1b smeared = now_.ink - background_.ink_nearby(now_.area) > now_.least_ink / 2.;
    return percent_kept(round_about, kFaintestWalls) > kSharpEnough &&
           count(smeared & round_about) <= kMostSmeared * count(round_about);
  }

  [[nodiscard]] bool is_erasure() const {
    return (only_undoes() || ends_abruptly()) && leaves_paper() &&
           outer_wall_lost() <= kLongestNewOpening;
  }

  [[nodiscard]] bool reaches_outside() const {
    return any(blot_.all & ~within_outline(background_, now_.area));
  }

  /// It has the ink of a wall, where the shadow of a pen or a wire has less.
  [[nodiscard]] bool is_firm() const {
    constexpr double kMiddleOfLine = 0.75;  // the percentile of its pixels
    constexpr double kFirm = 0.6;           // of the walls' ink
    return percentile(now_.ink, blot_.added, kMiddleOfLine) > kFirm * background_.wall_ink;
  }

  /// Nothing joins it to the world beyond the maze, or to a mark that it may carry.
  [[nodiscard]] bool stands_alone(const ExclusionMask& excluded) const {
    const cv::Rect extent = cv::boundingRect(blot_.all);
    if (std::max(extent.width, extent.height) > kLargestObstacle * background_.pitch) return false;
    cv::Mat1b beyond = excluded.patches.empty() ? cv::Mat1b(close_.size(), 0)
                                                : enlarged(excluded.patches, kPatchSide, now_.area);
    for (const ExclusionMask::Disc& mark : excluded.marks) {
      cv::circle(beyond, mark.centre - now_.area.tl(), mark.radius / 2, 255, cv::FILLED);
    }
    return !reaches_outside() && outer_wall_lost() < 1 && !any(beyond & near_);
  }

  /// It is a thing, as opposed to a patch of light or shade.
  [[nodiscard]] bool is_solid() const {
    if (count(blot_.coloured) > background_.pitch) return true;
    const int dim = paper_shade(far_ & ~close_, kLow);
    if (!any(blot_.added)) return percentile(now_.luma, blot_.lost, kMedian) < kDarkestSmudge * dim;
    const cv::Mat1b floor = near_ & ~local_max(background_.walls(now_.area), background_.slack);
    const int peak = percentile(now_.ink, blot_.added, kHigh);
    // Of that peak. A thing's edge is steep, so its core is nearly all of its skirt.
    constexpr double kCore = 0.75;
    constexpr double kSkirt = 0.25;
    const int core = count((now_.ink > peak * kCore) & floor);
    if (core < kSteepEdge * count((now_.ink > peak * kSkirt) & floor)) return false;
    return peak > kDeepestShadow || dim > kEvenLight * paper_shade(far_ & ~close_, kHigh);
  }

 private:
  /// The blot, with the walls that part it and the blind strips beside them filled in.
  [[nodiscard]] cv::Mat1b over_walls() const {
    const int reach = background_.slack + cvCeil(background_.wall_width / 2) + 1;
    return local_min(local_max(blot_.all, reach), reach);
  }

  /// What has gone was not there when the maze was read. It may well have been a thing that paused,
  /// with soft edges, and it must not leave a wall behind.
  [[nodiscard]] bool only_undoes() const {
    constexpr double kMostOriginal = 0.25;  // of what was lost, where it touched the first walls
    return count(blot_.lost & background_.first_walls(now_.area)) <
           kMostOriginal * count(blot_.lost);
  }

  /// An eraser leaves the walls beside it as they were, whereas glare and blur fade them.
  [[nodiscard]] bool ends_abruptly() const {
    const double faded = kFaded * percent_kept(far_ & ~near_, kMedian);
    const float stumps = 2 * background_.wall_width * static_cast<float>(background_.slack + 1);
    const int fading = count((kept_ > 0) & (kept_ < faded) & near_ & ~blot_.lost);
    return fading <= kMostFading * count(blot_.lost) + stumps &&
           2 * percent_kept(blot_.lost, kMedian) <= percent_kept(far_ & ~close_, kFaintestWalls);
  }

  [[nodiscard]] bool leaves_paper() const {
    const int shade = percentile(now_.luma, blot_.lost, kMedian);
    const int dim = paper_shade(far_ & ~near_, kLow);
    const int bright = paper_shade(far_ & ~near_, kHigh);
    const bool burnt_out = shade >= kBurnt && dim < kBurnt - kNoise;
    return shade >= kDarkestSmudge * dim && shade <= kBrightestPaper * bright + kNoise &&
           !burnt_out;
  }

  /// All of it, where there are no walls.
  [[nodiscard]] int percent_kept(const cv::Mat1b& where, double share) const {
    const int percent = percentile(kept_, where & kept_, share);
    return percent > 0 ? percent : 100;
  }

  [[nodiscard]] int paper_shade(const cv::Mat1b& where, double share) const {
    const cv::Mat1b bare =
        background_.watched(now_.area) & (now_.ink_nearby <= now_.least_ink + now_.noise);
    return percentile(now_.luma, where & bare, share);
  }

  /// In pitches.
  [[nodiscard]] float outer_wall_lost() const {
    return static_cast<float>(count(blot_.lost & rim(background_, now_.area))) /
           (std::max(background_.wall_width, 1.F) * static_cast<float>(background_.pitch));
  }

  const BackgroundModel& background_;
  const Comparison& now_;
  const Blot& blot_;
  cv::Mat1b kept_;
  cv::Mat1b close_, near_, far_;  // the blot with ever more of its surroundings
};

}  // namespace

Blot::Blot(const Comparison& comparison, const cv::Mat1b& region)
    : added(comparison.where(kInkAdded) & region),
      lost(comparison.where(kWallLost) & region),
      coloured(comparison.where(kColoured) & region),
      all(added | lost | coloured),
      others((comparison.change != 0) & ~region) {}

Verdict judge(const BackgroundModel& background, const PosedFrame& posed,
              const Comparison& comparison, const Blot& blot, const ExclusionMask& excluded) {
  if (!any(blot.all & within_outline(background, comparison.area))) return Verdict::kCover;
  const Examination change(background, comparison, blot);
  if (!change.is_whole() || !change.is_in_focus()) return Verdict::kCover;
  const auto is_object = [&] { return change.stands_alone(excluded) && change.is_solid(); };
  if (change.has_body() || (any(blot.lost) && !change.is_erasure())) {
    if (change.is_streak()) return change.lies_over_walls() ? Verdict::kCover : Verdict::kEdit;
    if (!is_object()) return Verdict::kCover;
    return any(blot.lost) ? Verdict::kLyingOver : Verdict::kObstacle;
  }
  if (may_be_blank_cover(background, posed, comparison, blot.lost)) return Verdict::kCover;
  // A thing is not learned as a stroke, since it will go again and should leave no trace.
  if (!any(blot.lost) && any(blot.added) && change.is_compact() && !change.meets_a_stroke() &&
      is_object()) {
    return Verdict::kObstacle;
  }
  if (any(blot.added) && change.reaches_outside() && !change.is_firm()) return Verdict::kCover;
  return any(blot.added) || any(blot.lost) ? Verdict::kEdit : Verdict::kCover;
}

cv::Rect learn(const Comparison& comparison, const Blot& edit, BackgroundModel& background) {
  constexpr double kStrokeEdge = 0.4;  // of the ink in a stroke's middle
  background.own_pictures();
  // A comparison is blind within `slack` of other lines, so the edit reaches that much further.
  const cv::Mat1b drawn = local_max(edit.added, background.slack + 1);
  // What was learned nearby is read again too, so that no crumbs of it are left along the walls.
  const cv::Mat1b learned =
      background.walls(comparison.area) & ~background.first_walls(comparison.area);
  const cv::Mat1b rubbed = local_max(edit.lost, background.slack + 1) |
                           (local_max(edit.lost, background.pitch / 2) & learned);
  const cv::Mat1b changed = drawn | rubbed;
  const int stroke_level = cvFloor(kStrokeEdge * percentile(comparison.ink, edit.added, kHigh));
  cv::Mat1b walls = background.walls(comparison.area);
  const cv::Mat1b standing = comparison.strokes() & (comparison.ink > comparison.ink_nearby / 2);
  // A wall that seems to have shifted a little is kept where it now is, but none is made up.
  cv::Mat1b(standing & (local_max(walls & ~learned, background.slack) | learned))
      .copyTo(walls, rubbed);
  constexpr double kFadingTip = 2.0 / 3;  // of the least ink that is noticed
  const int level =
      std::max(stroke_level, cvFloor(kFadingTip * comparison.least_ink) + comparison.noise);
  if (background.strokes.empty()) background.strokes = cv::Mat1b(background.walls.size(), 0);
  cv::Mat1b strokes = background.strokes(comparison.area);
  strokes.setTo(0, rubbed & ~standing);
  walls.setTo(0, strokes);
  const cv::Mat1b inked = comparison.ink > level;
  const cv::Rect extent = cv::boundingRect(edit.added);
  const bool brief = std::max(extent.width, extent.height) < background.pitch;
  const cv::Mat1b retraced = drawn & strokes & (brief ? 255 : 0);
  strokes |= drawn & inked & ~walls;
  const SortedStrokes sorted =
      sort_strokes({strokes, inked | strokes, retraced, walls, background.inside(comparison.area)},
                   background.corridor(), background.slack + 1);
  walls |= (strokes & ~sorted.along) | sorted.across;
  const cv::Rect affected = cv::boundingRect(changed | strokes | sorted.across);
  strokes.setTo(0, sorted.across);

  comparison.ink.copyTo(background.ink(comparison.area), changed);
  cv::Mat1b luma = background.picture.luma(comparison.area);
  const cv::Mat1b beside = local_max(changed, 2) & ~changed;
  const double light = (cv::mean(luma, beside)[0] + 1) / (cv::mean(comparison.luma, beside)[0] + 1);
  cv::Mat1b(comparison.luma * light).copyTo(luma, changed);
  if (const cv::Rect coloured = cv::boundingRect(edit.coloured); !coloured.empty()) {
    const cv::Rect area =
        grown(coloured + comparison.area.tl(), kChromaStep, background.ink.size());
    background.plain(coarsened(area, kChromaStep)) = 0;
  }
  return affected + comparison.area.tl();
}

bool alters_outline(const BackgroundModel& background, cv::Rect area, const cv::Mat1b& edited) {
  return count(edited & (rim(background, area) | ~background.inside(area))) >
         pixels_in(kStub, background);
}

cv::Mat1b footprint(const BackgroundModel& background, const Comparison& comparison,
                    const Blot& obstacle) {
  const cv::Mat1b body =
      obstacle.all | (local_max(obstacle.all, background.slack + 1) & comparison.strokes());
  // An object with the paper's shade shows only by the walls that it hides.
  const int bridge = any(obstacle.lost) ? background.pitch / 2 : 1;
  return local_min(local_max(body, bridge), bridge);
}

}  // namespace mazesolve
