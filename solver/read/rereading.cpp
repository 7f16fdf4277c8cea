#include "read/rereading.hpp"

#include <numeric>
#include <utility>
#include <vector>

#include "mask/blobs.hpp"
#include "read/reader.hpp"

namespace mazesolve {
namespace {

std::vector<cv::Point> hull_of(const cv::Mat1b& mask) {
  const Blobs pieces(mask, Blobs::Joining::kCorners);
  std::vector<int> all(pieces.size());
  std::iota(all.begin(), all.end(), 0);
  return pieces.hull(all);
}

Task<std::optional<Reading>> read_own(Specimen specimen, Pace& pace) {
  constexpr Work kEffort = 2e6;  // a few ink levels, on a map of the usual size
  Budget budget{pace, kEffort};
  std::optional<Attempt> attempt = co_await read_sheet(specimen, budget);
  if (!attempt || attempt->reading.confidence < kMazeLike) co_return std::nullopt;
  co_return std::move(attempt->reading);
}

}  // namespace

Task<std::optional<Reading>> read_again(const Reading& earlier, const SheetPicture& picture,
                                        const GivenEnds& given, Pace& pace) {
  return read_own({.pose = earlier.pose,
                   .picture = picture,
                   .sketch = {.polarity = earlier.polarity,
                              .hull = hull_of(earlier.floor.inside),
                              .pitch = earlier.floor.pitch,
                              .wall_width = earlier.floor.wall_width,
                              .fence = {.hull = true, .dark = earlier.fence.dark}},
                   .given = given},
                  pace);
}

}  // namespace mazesolve
