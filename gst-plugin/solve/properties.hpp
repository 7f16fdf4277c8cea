// The `mazesolve` element's properties, as views of `Options`.
#pragma once

#include <vector>

#include "common/property.hpp"
#include "solve/options.hpp"

namespace mazesolve {

using Property = PropertyOf<Options>;

/// A property's GObject id is its index here plus one.
const std::vector<Property>& properties();

}  // namespace mazesolve
