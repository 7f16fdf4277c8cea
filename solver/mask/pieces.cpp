#include "mask/pieces.hpp"

#include <algorithm>
#include <utility>

namespace mazesolve {

Pieces::Pieces(const cv::Mat1b& mask, std::span<const Link> links)
    : blobs_(mask, Blobs::Joining::kSides) {
  nodes_.reserve(blobs_.size());
  for (int blob = 0; blob < blobs_.size(); ++blob)
    nodes_.push_back({blob, blobs_[blob].area, blobs_[blob].holes});
  for (const Link& link : links) join(link);
}

bool Pieces::join(const Link& link) {
  int larger = at(link[0]);
  int smaller = at(link[1]);
  if (larger == Blobs::kNone || smaller == Blobs::kNone) return false;
  if (larger == smaller) {
    ++nodes_[larger].loops;
    return false;
  }
  if (area(larger) < area(smaller)) std::swap(larger, smaller);  // which keeps the trees low
  nodes_[smaller].parent = larger;
  nodes_[larger].area += area(smaller);
  nodes_[larger].loops += loops(smaller);
  return true;
}

int Pieces::of(int blob) const {
  while (blob != Blobs::kNone && nodes_[blob].parent != blob) blob = nodes_[blob].parent;
  return blob;
}

int Pieces::greatest_area() const {
  return nodes_.empty() ? 0 : std::ranges::max(nodes_, {}, &Node::area).area;
}

}  // namespace mazesolve
