// The `mazesolve` element's properties, as views of `Options`.
#pragma once

#include <gst/gst.h>

#include <functional>
#include <vector>

#include "solve/options.hpp"

namespace mazesolve {

struct Property {
  GParamSpec* spec;
  /// Returns false, and changes nothing, for an array that is not a valid pair.
  std::function<bool(Options&, const GValue*)> set;
  std::function<void(const Options&, GValue*)> get;
};

/// A property's GObject id is its index here plus one.
const std::vector<Property>& properties();

}  // namespace mazesolve
