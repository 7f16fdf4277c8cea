// How much a group of strokes looks like a maze at a glance.
#pragma once

#include "mask/blobs.hpp"
#include "read/group.hpp"

namespace mazesolve {

struct Drawing {
  Group group;
  float fenced = 0;   ///< the share of its hull's edge that has one of its strokes just within it
  float promise = 0;  ///< from 0 to 1
};

/// A maze has a fence round it, more walls within, and few closed cells.
Drawing appraise(const Blobs& blobs, Group group);

}  // namespace mazesolve
