// The inner loop of the searches.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace mazesolve {

/// Calls `act` for each item that passes `test`, which acting on other items must not affect.
/// Up to 64 are tested first, so that their loads overlap and no branch depends on the maze.
template <class Item, class Test, class Act>
[[gnu::always_inline]] inline void for_each_passing(std::span<const Item> items, Test test,
                                                    Act act) {
  while (!items.empty()) {
    const std::size_t count = std::min<std::size_t>(items.size(), 64);
    std::uint64_t passed = 0;
    for (std::size_t i = count; i-- > 0;) passed = 2 * passed + test(items[i]);
    for (; passed != 0; passed &= passed - 1) act(items[std::countr_zero(passed)]);
    items = items.subspan(count);
  }
}

}  // namespace mazesolve
