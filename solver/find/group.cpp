#include "find/group.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "find/statistics.hpp"

namespace mazesolve {
namespace {

/// Pitches. A shorter stroke may be a letter or an arrow, and has no say in the maze's shape.
constexpr float kLongStroke = 1.2F;
/// Strokes of one pen differ in width by less than this factor.
constexpr float kWidthSpread = 2.2F;

/// A convex polygon, grown by a margin, as the columns that it covers in each row.
class Region {
 public:
  Region(const std::vector<cv::Point>& hull, int margin) {
    const cv::Rect box = cv::boundingRect(hull);
    box_ = box - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin);
    rows_.assign(box_.height, cv::Range(box_.br().x, box_.x));
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const cv::Point from = hull[i];
      const cv::Point step = hull[(i + 1) % hull.size()] - from;
      const int rows = std::abs(step.y);
      for (int row = 0; row <= rows; ++row) {
        const cv::Point point = from + (rows == 0 ? cv::Point() : step * row / rows);
        for (const int y : {point.y - margin, point.y, point.y + margin}) cover(y, point.x, margin);
      }
    }
  }

  /// The share of a blob's pixels that lie within.
  [[nodiscard]] float share_of(const Blobs& blobs, int blob) const {
    if ((blobs[blob].box & box_).empty()) return 0;
    constexpr std::size_t kSampledRuns = 128;
    const std::span<const Run> runs = blobs.runs(blob);
    int within = 0;
    int all = 0;
    for (std::size_t i = 0; i < runs.size(); i += (runs.size() / kSampledRuns) | 1U) {
      const Run& run = runs[i];
      all += run.end - run.begin;
      if (run.y < box_.y || run.y >= box_.br().y) continue;
      const cv::Range row = rows_[run.y - box_.y];
      within += std::max(0, std::min(run.end, row.end) - std::max(run.begin, row.start));
    }
    return share(within, all);
  }

 private:
  void cover(int y, int x, int margin) {
    cv::Range& row = rows_[y - box_.y];
    row = {std::min(row.start, x - margin), std::max(row.end, x + margin + 1)};
  }

  cv::Rect box_;
  std::vector<cv::Range> rows_;
};

bool same_pen(const Blob& blob, const Group& group) {
  const float ratio = blob.stroke_width() / group.wall_width();
  return ratio < kWidthSpread && ratio * kWidthSpread > 1;
}

/// The long strokes outside `group` that `accept` takes.
template <typename Accept>
std::vector<int> others(const Blobs& blobs, const Group& group, Accept accept) {
  std::vector<int> found;
  for (const int blob : blobs.notable()) {
    if (blobs[blob].length >= kLongStroke * group.pitch &&
        !std::binary_search(group.members.begin(), group.members.end(), blob) && accept(blob)) {
      found.push_back(blob);
    }
  }
  return found;
}

}  // namespace

Group group_of(const Blobs& blobs, std::vector<int> members) {
  Group group{.members = std::move(members), .hull = {}};
  std::sort(group.members.begin(), group.members.end());
  group.hull = blobs.hull(group.members);
  for (const int member : group.members) {
    group.length += blobs[member].length;
    group.area += blobs[member].area;
    group.holes += blobs[member].holes;
  }
  group.pitch = std::max(share(cv::contourArea(group.hull), group.length), 2.F);
  return group;
}

Group gather(const Blobs& blobs, std::vector<int> members) {
  constexpr int kRounds = 6;             // each round adds a ring of strokes
  constexpr float kAmong = 0.8F;         // of a stroke within the hull: it is inside the drawing
  constexpr float kInterlocked = 0.12F;  // the same, for a stroke of the same pen
  Group group = group_of(blobs, std::move(members));
  for (int round = 0; round < kRounds; ++round) {
    const Region region(group.hull, 0);
    std::vector<int> joining = others(blobs, group, [&](int blob) {
      return region.share_of(blobs, blob) >= (same_pen(blobs[blob], group) ? kInterlocked : kAmong);
    });
    if (joining.empty()) break;
    joining.insert(joining.end(), group.members.begin(), group.members.end());
    group = group_of(blobs, std::move(joining));
  }
  return group;
}

std::vector<int> neighbours(const Blobs& blobs, const Group& group) {
  constexpr float kNearPitches = 1.6F;
  constexpr float kAlongside = 0.25F;  // of a stroke that near to the hull
  const Region near(group.hull, cvRound(kNearPitches * group.pitch));
  return others(blobs, group, [&](int blob) {
    return blobs[blob].extent() > 1.5F * group.pitch && same_pen(blobs[blob], group) &&
           near.share_of(blobs, blob) >= kAlongside;
  });
}

std::vector<int> strokes_within(const Blobs& blobs, const std::vector<cv::Point>& hull,
                                float length, float part) {
  const Region region(hull, 1);
  std::vector<int> found;
  for (int blob = 0; blob < blobs.size(); ++blob) {
    if (blobs[blob].length >= length && region.share_of(blobs, blob) >= part) found.push_back(blob);
  }
  return found;
}

}  // namespace mazesolve
