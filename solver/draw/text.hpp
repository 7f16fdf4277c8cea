// Lettering, as masks for `Canvas::fill`.
#pragma once

#include <limits>
#include <opencv2/core/mat.hpp>
#include <string_view>

namespace mazesolve {

/// ASCII `text` in centred lines, broken between words to fit `width` where that can be done.
/// `height` is that of a capital, in pixels.
cv::Mat1b letter(std::string_view text, int height, double pixel_aspect,
                 int width = std::numeric_limits<int>::max());

}  // namespace mazesolve
