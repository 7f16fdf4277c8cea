// Builds pipelines from elements and properties, so that no user's text is ever parsed as one.
#pragma once

#include <gst/gst.h>

#include <initializer_list>
#include <utility>

namespace mazesolve {

/// Names and values, spelled as `gst-launch-1.0` takes them.
using Properties = std::initializer_list<std::pair<const char*, const char*>>;

/// A row of linked elements in a bin, which owns them.
/// Throws std::runtime_error for an element that is not installed or cannot be linked.
class Chain {
 public:
  /// Continues from `tail`, which may be in an enclosing bin.
  explicit Chain(GstElement* bin, GstElement* tail = nullptr) : bin_(bin), tail_(tail) {}

  GstElement* add(const char* factory, Properties properties = {});
  GstElement* add(GstElement* floating);
  /// Takes `caps`, and returns the capsfilter.
  GstElement* add_caps(GstCaps* caps);
  /// Leaves the next element unlinked, for a decoder whose pads come later.
  void leave_gap() { tail_ = nullptr; }

  [[nodiscard]] GstElement* tail() const { return tail_; }

 private:
  GstElement* bin_;
  GstElement* tail_;
};

/// Keeps bins such as decodebin and autovideosink from choosing that element.
void rule_out(const char* factory);

}  // namespace mazesolve
