#include "read/group.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "image/imgproc.hpp"
#include "mask/statistics.hpp"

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
    constexpr std::size_t kSampledRuns = 128;  // tells the share to about a twentieth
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

/// The length under which a blob is a speck. The more blobs there are, the longer that may be.
float speck_length(const Blobs& blobs) {
  constexpr float kBlobsPerPixel = 600;  // of that length
  constexpr float kLongestSpeck = 16;    // pixels
  // With strokes a pixel wide and a pixel apart, as in a bitmap's maze, even the shortest are
  // walls.
  constexpr std::size_t kPixelsPerRunInBitmap = 7;
  if (blobs.run_count() > blobs.mask_size().area() / kPixelsPerRunInBitmap) return 0;
  return std::min(static_cast<float>(blobs.size()) / kBlobsPerPixel, kLongestSpeck);
}

}  // namespace

void Group::add(const Blobs& blobs, std::span<const int> more) {
  constexpr float kLeastPitch = 2;  // a pixel of wall and one of floor
  const auto added = members.insert(members.end(), more.begin(), more.end());
  std::inplace_merge(members.begin(), added, members.end());
  hull = blobs.hull(more, std::move(hull));
  for (const int member : more) {
    length += blobs[member].length;
    area += blobs[member].area;
    holes += blobs[member].holes;
  }
  pitch = std::max(share(cv::contourArea(hull), length), kLeastPitch);
}

bool Group::has(int blob) const {
  return std::ranges::binary_search(members, blob);
}

Gatherer::Gatherer(const Blobs& blobs) : blobs_(blobs) {
  const float shortest = speck_length(blobs);
  for (int blob = 0; blob < blobs.size(); ++blob) {
    if (blobs[blob].length >= shortest) notable_.push_back(blob);
  }
}

/// The long strokes outside `group` that `accept` takes.
template <typename Accept>
std::vector<int> Gatherer::others(const Group& group, Accept accept) const {
  std::vector<int> found;
  std::ranges::set_difference(notable_, group.members, std::back_inserter(found));
  std::erase_if(found, [&](int blob) {
    return blobs_[blob].length < kLongStroke * group.pitch || !accept(blob);
  });
  return found;
}

Group Gatherer::gather(Group group, std::span<const int> more) const {
  constexpr int kRounds = 6;             // each round adds a ring of strokes
  constexpr float kAmong = 0.8F;         // of a stroke within the hull: it is inside the drawing
  constexpr float kInterlocked = 0.12F;  // the same, for a stroke of the same pen
  group.add(blobs_, more);
  for (int round = 0; round < kRounds; ++round) {
    const Region region(group.hull, 0);
    const std::vector<int> joining = others(group, [&](int blob) {
      return region.share_of(blobs_, blob) >=
             (same_pen(blobs_[blob], group) ? kInterlocked : kAmong);
    });
    if (joining.empty()) break;
    group.add(blobs_, joining);
  }
  return group;
}

std::vector<int> Gatherer::neighbours(const Group& group) const {
  constexpr float kNear = 1.6F;        // pitches: across one corridor, and a little
  constexpr float kAlongside = 0.25F;  // of a stroke that near to the hull
  constexpr float kShortest = 1.5F;    // pitches: a letter is no longer
  const Region near(group.hull, cvRound(kNear * group.pitch));
  return others(group, [&](int blob) {
    return blobs_[blob].extent() > kShortest * group.pitch && same_pen(blobs_[blob], group) &&
           near.share_of(blobs_, blob) >= kAlongside;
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
