// Keeps a borrowed frame's pixels beyond the loan.
#pragma once

#include <cstdint>
#include <vector>

#include "mazesolve/image.hpp"

namespace mazesolve {

/// The same image in the same layout, over pixels that are copied into `storage`.
Image copy_of(const Image& frame, std::vector<std::uint8_t>& storage);

}  // namespace mazesolve
