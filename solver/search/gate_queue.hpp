// The gates that wait to be expanded, sorted only roughly, which takes no comparisons.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "search/gates.hpp"

namespace mazesolve {

class GateQueue {
 public:
  /// Distances that differ by less than this may come out in any order. Few edges are shorter, so
  /// few gates come out too early, to be improved and expanded again.
  static constexpr Distance kBucketWidth = 4 * kPixelDistance;

  struct Entry {
    int gate;
    Distance distance;
  };

  void push(Entry entry) {
    const std::size_t bucket = entry.distance / kBucketWidth;
    if (bucket >= heads_.size()) heads_.resize(2 * bucket + 1, kEnd);
    if (free_ == kEnd) {
      free_ = static_cast<int>(links_.size());
      links_.push_back({entry, kEnd});
    }
    const int link = free_;
    free_ = links_[link].next;
    links_[link] = {entry, heads_[bucket]};
    heads_[bucket] = link;
    first_ = size_++ == 0 ? bucket : std::min(first_, bucket);
  }

  /// No entry's distance is less. The queue must not be empty.
  Distance bound() {
    while (heads_[first_] == kEnd) ++first_;
    return first_ * kBucketWidth;
  }

  Entry pop() {
    const int link = heads_[bound() / kBucketWidth];
    heads_[first_] = links_[link].next;
    links_[link].next = free_;
    free_ = link;
    --size_;
    return links_[link].entry;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr int kEnd = -1;

  struct Link {
    Entry entry;
    int next;
  };

  std::vector<int> heads_;  ///< a list in `links_` for each bucket
  std::vector<Link> links_;
  int free_ = kEnd;        ///< the list of unused links
  std::size_t first_ = 0;  ///< the buckets before it are empty
  std::size_t size_ = 0;
};

}  // namespace mazesolve
