#include "mask/blobs.hpp"

#include <algorithm>
#include <cstdint>
#include <numbers>
#include <utility>

#include "image/imgproc.hpp"

namespace mazesolve {
namespace {

/// Runs that are known to be joined. It may yet turn out to be part of an earlier one.
struct Part {
  int parent = 0;
  int top = 0, bottom = 0, left = 0, right = 0;
  int runs = 0;
  int area = 0;
  int contacts = 0;                   ///< pairs of runs that touch
  int straight = 0, diagonal = 0;     ///< pairs of pixels that touch from one row to the next
  std::int64_t sum_x = 0, sum_y = 0;  ///< over its pixels, doubled

  static Part of(const Run& run) {
    const std::int64_t width = run.end - run.begin;
    return {.top = run.y,
            .bottom = run.y + 1,
            .left = run.begin,
            .right = run.end,
            .runs = 1,
            .area = run.end - run.begin,
            .sum_x = width * (run.begin + run.end - 1),
            .sum_y = width * 2 * run.y};
  }

  void touch(const Run& run, const Run& above) {
    const auto overlap = [&](int shift) {
      return std::max(
          0, std::min(run.end + shift, above.end) - std::max(run.begin + shift, above.begin));
    };
    ++contacts;
    straight += overlap(0);
    diagonal += overlap(-1) + overlap(1);
  }

  void absorb(const Part& later) {
    bottom = std::max(bottom, later.bottom);
    left = std::min(left, later.left);
    right = std::max(right, later.right);
    runs += later.runs;
    area += later.area;
    contacts += later.contacts;
    straight += later.straight;
    diagonal += later.diagonal;
    sum_x += later.sum_x;
    sum_y += later.sum_y;
  }

  /// The perimeter follows from how often lines in four directions enter it, and the holes from
  /// Euler's formula.
  [[nodiscard]] Blob as_blob() const {
    const double entries = runs + area - straight + (2.0 * area - diagonal) / std::numbers::sqrt2;
    return {.box = {left, top, right - left, bottom - top},
            .area = area,
            .length = static_cast<float>(std::numbers::pi / 8 * entries),
            .holes = 1 + contacts - runs,
            .centre = cv::Point2d(sum_x, sum_y) / (2.0 * area)};
  }
};

int root(std::vector<Part>& parts, int part) {
  while (parts[part].parent != part) part = parts[part].parent = parts[parts[part].parent].parent;
  return part;
}

/// Gives each run a part in `owners`. Runs in neighbouring rows touch if they are under `slack`
/// apart.
std::vector<Part> join(const Runs& runs, int slack, std::vector<int>& owners) {
  std::vector<Part> parts;
  for (int y = 0; y < runs.mask_size.height; ++y) {
    const int row = runs.row_starts[y];
    int first_above = runs.row_starts[std::max(y - 1, 0)];
    for (int index = row; index < runs.row_starts[y + 1]; ++index) {
      const Run run = runs.all[index];
      Part own = Part::of(run);
      int owner = static_cast<int>(parts.size());
      while (first_above < row && runs.all[first_above].end + slack <= run.begin) ++first_above;
      for (int above = first_above; above < row && runs.all[above].begin < run.end + slack;
           ++above) {
        const int theirs = root(parts, owners[above]);
        if (own.contacts > 0) parts[std::max(owner, theirs)].parent = std::min(owner, theirs);
        owner = std::min(owner, theirs);
        own.touch(run, runs.all[above]);
      }
      owners[index] = own.parent = owner;
      if (own.contacts > 0) {
        parts[owner].absorb(own);
      } else {
        parts.push_back(own);
      }
    }
  }
  return parts;
}

/// Adds a `point` below a chain that bulges to one `side`: -1 for the left and 1 for the right.
void extend_chain(std::vector<cv::Point>& chain, cv::Point point, int side) {
  while (chain.size() > 1 &&
         side * (chain.back() - chain.end()[-2]).cross(point - chain.back()) <= 0) {
    chain.pop_back();
  }
  chain.push_back(point);
}

}  // namespace

Blobs::Blobs(Runs runs, Joining joining)
    : by_row_(std::move(runs)),
      owners_(by_row_.all.size()),
      by_blob_(by_row_.all.size()),
      blob_starts_{0} {
  std::vector<Part> parts = join(by_row_, joining == Joining::kCorners ? 1 : 0, owners_);
  for (int part = static_cast<int>(parts.size()) - 1; part >= 0; --part) {
    if (parts[part].parent != part) parts[parts[part].parent].absorb(parts[part]);
  }
  std::vector<int> blob_of;
  blob_of.reserve(parts.size());
  for (const Part& part : parts) {
    const bool is_root = part.parent == std::ssize(blob_of);
    blob_of.push_back(is_root ? size() : blob_of[part.parent]);
    if (!is_root) continue;
    blobs_.push_back(part.as_blob());
    blob_starts_.push_back(blob_starts_.back() + part.runs);
  }
  std::vector<int> next = blob_starts_;
  for (std::size_t run = 0; run < owners_.size(); ++run) {
    owners_[run] = blob_of[owners_[run]];
    by_blob_[next[owners_[run]]++] = by_row_.all[run];
  }
}

int Blobs::at(cv::Point pixel) const {
  if (!cv::Rect({}, mask_size()).contains(pixel)) return kNone;
  const auto first = by_row_.all.begin();
  const auto last = first + by_row_.row_starts[pixel.y + 1];
  const auto run = std::partition_point(first + by_row_.row_starts[pixel.y], last,
                                        [&](const Run& other) { return other.end <= pixel.x; });
  return run != last && run->begin <= pixel.x ? owners_[run - first] : kNone;
}

int Blobs::largest() const {
  if (blobs_.empty()) return kNone;
  return static_cast<int>(std::ranges::max_element(blobs_, {}, &Blob::area) - blobs_.begin());
}

cv::Rect Blobs::box(std::span<const int> blobs) const {
  cv::Rect all;
  for (const int blob : blobs) all |= blobs_[blob].box;
  return all;
}

std::vector<cv::Point> Blobs::hull(std::span<const int> blobs,
                                   std::vector<cv::Point> points) const {
  const cv::Rect all = box(blobs);
  std::vector<cv::Range> rows(all.height, cv::Range(all.br().x, -1));
  for (const int blob : blobs) {
    for (const Run& run : runs(blob)) {
      cv::Range& row = rows[run.y - all.y];
      row = {std::min(row.start, run.begin), std::max(row.end, run.end - 1)};
    }
  }
  // Only what bulges can be a corner. Leaving the rest out spares OpenCV most of its sorting.
  std::vector<cv::Point> left;
  std::vector<cv::Point> right;
  for (int y = 0; y < all.height; ++y) {
    if (rows[y].end < 0) continue;
    extend_chain(left, {rows[y].start, all.y + y}, -1);
    extend_chain(right, {rows[y].end, all.y + y}, 1);
  }
  points.insert(points.end(), left.begin(), left.end());
  points.insert(points.end(), right.begin(), right.end());
  std::vector<cv::Point> hull;
  if (!points.empty()) cv::convexHull(points, hull);
  return hull;
}

}  // namespace mazesolve
