// What there is to know about each dictionary of markers without the library that detects them.
#pragma once

#include <array>
#include <utility>

#include "mazesolve/settings.hpp"

namespace mazesolve {

struct DictionaryInfo {
  const char* name;
  int bits;     ///< along a marker's side, within its border
  int markers;  ///< numbered from 0
};

/// In the order of `MarkerDictionary`.
inline constexpr std::array<DictionaryInfo, 21> kDictionaries{{
    {"4x4-50", 4, 50},        {"4x4-100", 4, 100},         {"4x4-250", 4, 250},
    {"4x4-1000", 4, 1000},    {"5x5-50", 5, 50},           {"5x5-100", 5, 100},
    {"5x5-250", 5, 250},      {"5x5-1000", 5, 1000},       {"6x6-50", 6, 50},
    {"6x6-100", 6, 100},      {"6x6-250", 6, 250},         {"6x6-1000", 6, 1000},
    {"7x7-50", 7, 50},        {"7x7-100", 7, 100},         {"7x7-250", 7, 250},
    {"7x7-1000", 7, 1000},    {"aruco-original", 5, 1024}, {"apriltag-16h5", 4, 30},
    {"apriltag-25h9", 5, 35}, {"apriltag-36h10", 6, 2320}, {"apriltag-36h11", 6, 587},
}};

constexpr const DictionaryInfo& info_of(MarkerDictionary dictionary) {
  return kDictionaries.at(std::to_underlying(dictionary));
}

}  // namespace mazesolve
