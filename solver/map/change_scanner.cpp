#include "map/change_scanner.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

#include "image/geometry.hpp"
#include "map/replacement.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"

namespace mazesolve {
namespace {

// An edit waits at most a round to be noticed, a frame for the tiles beside it, and then its rest.
constexpr int kLongestRound = 6;   // frames
constexpr int kRest = 2;           // frames
constexpr float kStill = 1;        // map pixels by which a change at rest may seem to move
constexpr int kLeastSampled = 12;  // tiles a frame, so that a small map is gone round sooner
constexpr int kRun = 4;  // tiles in a row have their turn together, since they share cache lines
constexpr unsigned kRetrial = 32;  // frames after which a cover that stays is judged again

/// The comparisons that one frame may make: about 0.4 ms, and more on a large map.
constexpr int kLeastComparisons = 10;
constexpr int kTilesPerComparison = 24;

/// Blur that comes and goes makes every tile look a little different. A tile that does not stand
/// out from the others by this factor gets one of a few comparisons, or waits for its next turn.
constexpr float kStandingOut = 1.7F;
constexpr float kPlainMismatch = 3.5F;  // a new wall's, which always counts
constexpr std::size_t kSpareComparisons = 2;

constexpr int kLeastPixels = 2;   // changed in a patch; one is noise
constexpr int kSteadyShare = 4;   // one changed patch in so many flickers at a still thing's edge
constexpr int kSmallChange = 16;  // patches of a tile: more likely a stroke than a hand

constexpr float kMuchClearer = 1.3F;  // times the walls' remembered ink
constexpr float kClarityRate = 0.1F;  // the weight of one tile in the running mean

cv::Mat1b changes_by_patch(const cv::Mat1b& change) {
  cv::Mat1b patches(coarsened({{}, change.size()}, kPatchSide).size(), 0);
  if (cv::countNonZero(change) < kLeastPixels) return patches;
  cv::Mat1b counts(patches.size(), 0);
  for (int y = 0; y < change.rows; ++y) {
    for (int x = 0; x < change.cols; ++x) {
      patches(y / kPatchSide, x / kPatchSide) |= change(y, x);
      counts(y / kPatchSide, x / kPatchSide) += change(y, x) != 0 ? 1 : 0;
    }
  }
  return patches.setTo(0, counts < kLeastPixels);
}

/// Of the changed pixels within the changed `patches`.
cv::Point2f middle_of(const cv::Mat1b& change, const cv::Mat1b& patches) {
  cv::Point sum;
  int count = 0;
  for (int y = 0; y < change.rows; ++y) {
    for (int x = 0; x < change.cols; ++x) {
      if (change(y, x) == 0 || patches(y / kPatchSide, x / kPatchSide) == 0) continue;
      sum += cv::Point(x, y);
      ++count;
    }
  }
  return cv::Point2f(sum) / std::max(count, 1);
}

}  // namespace

ChangeScanner::ChangeScanner(const BackgroundModel& background) {
  const cv::Rect whole({}, background.ink.size());
  grid_ = coarsened(whole, kTileSide).size();
  changes_ = cv::Mat1b(coarsened(whole, kPatchSide).size(), 0);
  for (int i = 0; i < grid_.area(); ++i) {
    const cv::Rect area =
        refined({i % grid_.width, i / grid_.width, 1, 1}, kTileSide, whole.size());
    tiles_.push_back({.area = cv::countNonZero(background.watched(area)) > 0 ? area : cv::Rect(),
                      .inner = cv::countNonZero(background.inside(area)) > 0});
  }
  period_ = std::clamp(grid_.area() / kLeastSampled, 1, kLongestRound);
}

ChangeScanner::Round ChangeScanner::scan(const BackgroundModel& background, const PosedFrame& posed,
                                         const ExclusionMask& excluded, bool all) {
  sample_due_tiles(background, posed, excluded, all);
  const int budget = std::max(kLeastComparisons, grid_.area() / kTilesPerComparison);
  const std::size_t suspected = choose(all ? budget * kLongestRound : budget);
  Round round;
  int redrawn = 0;
  for (const Suspect& suspect : suspects_) {
    Tile& tile = tiles_[suspect.index];
    const Comparison comparison = compare(background, posed, tile.area, excluded);
    tile.known = suspect.signature;
    round.news |= record(suspect.index, comparison, excluded);
    redrawn += tile.changed > 0 && has_new_lines(background, comparison) ? 1 : 0;
    clarity_ += kClarityRate * (comparison.clarity - clarity_);
  }
  // Half the share will do, since this sample is small and `is_another_maze` decides.
  round.redrawn =
      redrawn > 1 &&
      share(redrawn, suspects_.size()) * share(suspected, mismatches_.size()) > kRedrawnShare / 2;
  round.sharpened = clarity_ > kMuchClearer;
  return round;
}

/// Fills `mismatches_` and `suspects_`.
void ChangeScanner::sample_due_tiles(const BackgroundModel& background, const PosedFrame& posed,
                                     const ExclusionMask& excluded, bool all) {
  ++frame_;
  suspects_.clear();
  mismatches_.clear();
  const cv::Point2f middle = cv::Point(background.ink.size()) / 2;
  const LumaSource frame(posed.frame, background.wall_width * posed.pose.scale_at(middle));
  for (int index = 0; index < grid_.area(); ++index) {
    Tile& tile = tiles_[index];
    if (frame_ % kRetrial == 0) tile.undecided = tile.changed > 0;
    const bool has_turn =
        (index / kRun + frame_) % period_ == 0 && (tile.inner || tile.changed > 0);
    const bool due = all || has_turn || tile.alert || tile.undecided || tile.waited > 0;
    tile.alert = false;
    if (!due || tile.area.empty()) continue;
    if (excluded.hide(tile.area)) {
      tile.undecided = false;
      tile.waited = 0;
      continue;
    }

    if (!tile.known) tile.known = signature_of(background.picture, tile.area.tl());
    const TileSignature signature = signature_of(frame, posed.pose, tile.area.tl());
    const float difference = mismatch(signature, *tile.known, background.wall_ink);
    mismatches_.push_back(difference);
    if (difference > 1 || tile.waited > 0) {
      suspects_.push_back({.index = index, .signature = signature, .urgency = difference});
    } else if (tile.undecided) {
      ++tile.rest;
    }
  }
}

/// Leaves in `suspects_` those that this frame has time for. Returns the number that deserve it.
std::size_t ChangeScanner::choose(std::size_t budget) {
  const float notable = std::min(kStandingOut * median(mismatches_), kPlainMismatch);
  std::size_t deserving = 0;
  for (Suspect& suspect : suspects_) {
    Tile& tile = tiles_[suspect.index];
    if (suspect.urgency < notable && tile.waited == 0 && tile.changed == 0) continue;
    ++deserving;
    const bool may_be_edit = tile.undecided && tile.changed <= kSmallChange;
    suspect.urgency = std::min(suspect.urgency, kPlainMismatch) + kPlainMismatch +
                      static_cast<float>(++tile.waited + (may_be_edit ? kLongestRound : 0));
  }
  const std::size_t chosen = std::min(budget, std::max(deserving, kSpareComparisons));
  if (suspects_.size() > chosen) {
    std::ranges::stable_sort(suspects_, std::ranges::greater(), &Suspect::urgency);
    suspects_.resize(chosen);
  }
  return deserving;
}

/// Returns whether the tile's changes are not what they were.
bool ChangeScanner::record(int index, const Comparison& comparison, const ExclusionMask& excluded) {
  Tile& tile = tiles_[index];
  const cv::Rect patches = coarsened(tile.area, kPatchSide);
  cv::Mat1b before = changes_(patches);
  cv::Mat1b now = changes_by_patch(comparison.change);
  // An obstacle that goes out of view is still there.
  if (!excluded.patches.empty()) before.copyTo(now, excluded.patches(patches));
  const int changed = cv::countNonZero(now);
  tile.waited = 0;
  if (changed == 0 && tile.changed == 0) return false;

  const int moved = cv::countNonZero((now != 0) ^ (before != 0));
  const cv::Point2f middle = middle_of(comparison.change, now);
  const bool same_patches =
      tile.changed > 0 && moved <= (changed + tile.changed) / kSteadyShare + 1;
  const bool stayed = same_patches && cv::norm(middle - tile.middle) < kStill;
  if (!stayed) tile.middle = middle;
  now.copyTo(before);
  tile.rest = stayed ? tile.rest + 1 : 0;
  tile.changed = changed;
  tile.undecided = changed > 0;
  if (!same_patches) {
    const cv::Rect beside = around({index % grid_.width, index / grid_.width}, 1, grid_);
    for (int y = beside.y; y < beside.br().y; ++y) {
      for (int x = beside.x; x < beside.br().x; ++x) tiles_[y * grid_.width + x].alert = true;
    }
  }
  return moved > 0;
}

bool ChangeScanner::has_resting() const {
  return std::ranges::any_of(tiles_,
                             [](const Tile& tile) { return tile.undecided && tile.rest >= kRest; });
}

bool ChangeScanner::is_under(const Tile& tile, cv::Rect patches, const cv::Mat1b& region) const {
  if (tile.changed == 0) return false;
  const cv::Rect shared = coarsened(tile.area, kPatchSide) & patches;
  return !shared.empty() && cv::countNonZero(changes_(shared) & region(shared)) > 0;
}

bool ChangeScanner::awaits_verdict(cv::Rect patches, const cv::Mat1b& region) const {
  bool undecided = false;
  for (const Tile& tile : tiles_) {
    if (!tile.undecided || !is_under(tile, patches, region)) continue;
    if (tile.rest < kRest) return false;
    undecided = true;
  }
  return undecided;
}

bool ChangeScanner::is_undecided(cv::Rect patches, const cv::Mat1b& region) const {
  return std::ranges::any_of(
      tiles_, [&](const Tile& tile) { return tile.undecided && is_under(tile, patches, region); });
}

void ChangeScanner::settle(cv::Rect patches, const cv::Mat1b& region, bool learned) {
  for (Tile& tile : tiles_) {
    if (!is_under(tile, patches, region)) continue;
    tile.undecided = false;
    tile.rest = 0;
    if (learned) tile.waited = 1;  // whatever else is in the tile gets its own verdict
  }
  if (learned) changes_(patches).setTo(0, region(patches));
}

}  // namespace mazesolve
