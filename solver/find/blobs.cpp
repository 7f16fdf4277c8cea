#include "find/blobs.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

namespace mazesolve {
namespace {

/// One bit for each of up to 64 mask pixels.
std::uint64_t pack(const uchar* pixels, int count) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bits = 0;
  int x = 0;
  for (; x + 8 <= count; x += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, pixels + x, sizeof bytes);
    bits |= ((bytes & 0x0101010101010101U) * 0x0102040810204080U >> 56) << x;
  }
  for (; x < count; ++x) bits |= static_cast<std::uint64_t>(pixels[x] & 1U) << x;
  return bits;
}

void append_runs(const uchar* row, int width, int y, std::vector<Run>& runs) {
  bool within = false;
  for (int x = 0; x < width; x += 64) {
    const std::uint64_t bits = pack(row + x, std::min(64, width - x));
    for (std::uint64_t edges = bits ^ (bits << 1 | (within ? 1U : 0U)); edges != 0;
         edges &= edges - 1) {
      const int edge = x + std::countr_zero(edges);
      if (within) {
        runs.back().end = edge;
      } else {
        runs.push_back({y, edge, width, static_cast<int>(runs.size())});
      }
      within = !within;
    }
  }
}

/// While runs are being joined, `Run::blob` is the index of an earlier run of the same blob.
int root(std::vector<Run>& runs, int run) {
  while (runs[run].blob != run) run = runs[run].blob = runs[runs[run].blob].blob;
  return run;
}

/// How a run touches the row above.
struct Contact {
  int runs = 0;
  int straight = 0;  ///< pairs of pixels, one above the other
  int diagonal = 0;
};

Contact join_upwards(std::vector<Run>& runs, int run, int& first_above, int row_start, int slack) {
  const int begin = runs[run].begin;
  const int end = runs[run].end;
  while (first_above < row_start && runs[first_above].end + slack <= begin) ++first_above;
  Contact contact;
  for (int above = first_above; above < row_start && runs[above].begin < end + slack; ++above) {
    const auto overlap = [&](int shift) {
      return std::max(
          0, std::min(end + shift, runs[above].end) - std::max(begin + shift, runs[above].begin));
    };
    ++contact.runs;
    contact.straight += overlap(0);
    contact.diagonal += overlap(-1) + overlap(1);
    const int ours = root(runs, run);
    const int theirs = root(runs, above);
    runs[std::max(ours, theirs)].blob = std::min(ours, theirs);
  }
  return contact;
}

/// A run's share of half the perimeter, from how often lines in four directions enter the blob.
float length_of(const Run& run, const Contact& contact) {
  const int pixels = run.end - run.begin;
  const auto straight = static_cast<float>(1 + pixels - contact.straight);
  const auto diagonal = static_cast<float>(2 * pixels - contact.diagonal);
  return std::numbers::pi_v<float> / 8 * (straight + diagonal / std::numbers::sqrt2_v<float>);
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

Blobs::Blobs(const cv::Mat1b& mask, Joining joining) : size_(mask.size()) {
  row_starts_.push_back(0);
  for (int y = 0; y < mask.rows; ++y) {
    append_runs(mask[y], mask.cols, y, by_row_);
    row_starts_.push_back(static_cast<int>(by_row_.size()));
  }
  std::vector<Contact> contacts(by_row_.size());
  for (int y = 1; y < mask.rows; ++y) {
    int above = row_starts_[y - 1];
    for (int run = row_starts_[y]; run < row_starts_[y + 1]; ++run) {
      contacts[run] =
          join_upwards(by_row_, run, above, row_starts_[y], joining == Joining::kCorners ? 1 : 0);
    }
  }

  blob_starts_.push_back(0);
  for (int index = 0; index < static_cast<int>(by_row_.size()); ++index) {
    Run& run = by_row_[index];
    const cv::Rect box(run.begin, run.y, run.end - run.begin, 1);
    if (run.blob == index) {
      run.blob = size();
      blobs_.push_back({.box = box, .holes = 1, .centre = {}});
      blob_starts_.push_back(0);
    } else {
      run.blob = by_row_[run.blob].blob;
    }
    Blob& blob = blobs_[run.blob];
    blob.box |= box;
    blob.area += box.width;
    blob.length += length_of(run, contacts[index]);
    blob.holes += contacts[index].runs - 1;
    blob.centre += cv::Point2f(cv::Point(run.begin + run.end - 1, 2 * run.y)) * box.width;
    ++blob_starts_[run.blob + 1];
  }
  for (Blob& blob : blobs_) blob.centre /= 2 * blob.area;

  constexpr float kBlobsPerPixelOfLength = 600;  // the more there are, the longer a speck may be
  // Where strokes are a pixel wide and a pixel apart, as in a bitmap's maze, even the shortest are
  // walls.
  constexpr float kLongestSpeck = 16;
  const bool bitmap = by_row_.size() > mask.total() / 7;
  const float shortest =
      bitmap ? 0 : std::min(static_cast<float>(size()) / kBlobsPerPixelOfLength, kLongestSpeck);
  for (int blob = 0; blob < size(); ++blob) {
    if (blobs_[blob].length >= shortest) notable_.push_back(blob);
  }

  std::partial_sum(blob_starts_.begin(), blob_starts_.end(), blob_starts_.begin());
  std::vector<int> next = blob_starts_;
  by_blob_.resize(by_row_.size());
  for (const Run& run : by_row_) by_blob_[next[run.blob]++] = run;
}

std::span<const Run> Blobs::runs(int blob) const {
  return {by_blob_.data() + blob_starts_[blob], by_blob_.data() + blob_starts_[blob + 1]};
}

int Blobs::at(cv::Point pixel) const {
  if (!cv::Rect({}, size_).contains(pixel)) return kNone;
  const auto last = by_row_.begin() + row_starts_[pixel.y + 1];
  const auto run = std::partition_point(by_row_.begin() + row_starts_[pixel.y], last,
                                        [&](const Run& other) { return other.end <= pixel.x; });
  return run != last && run->begin <= pixel.x ? run->blob : kNone;
}

void Blobs::sort_longest_first(std::vector<int>& blobs) const {
  std::stable_sort(blobs.begin(), blobs.end(),
                   [&](int a, int b) { return blobs_[a].length > blobs_[b].length; });
}

cv::Rect Blobs::box(std::span<const int> blobs) const {
  cv::Rect all;
  for (const int blob : blobs) all |= blobs_[blob].box;
  return all;
}

std::vector<cv::Point> Blobs::hull(std::span<const int> blobs,
                                   std::vector<cv::Point> points) const {
  const cv::Rect all = box(blobs);
  std::vector<cv::Range> rows(all.height, cv::Range(size_.width, -1));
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

void paint(std::span<const Run> runs, cv::Mat1b& canvas, uchar value, cv::Point shift) {
  for (const Run& run : runs) {
    std::fill_n(canvas[run.y + shift.y] + run.begin + shift.x, run.end - run.begin, value);
  }
}

}  // namespace mazesolve
