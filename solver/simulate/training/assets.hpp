// Lettering, clip art and photographs for the training pictures.
#pragma once

#include <istream>
#include <opencv2/core/mat.hpp>
#include <string_view>
#include <vector>

namespace mazesolve::sim {

/// The coverage of each printable ASCII character, all of one height.
using Font = std::vector<cv::Mat1b>;

struct Assets {
  /// OpenCV's own fonts, and no pictures: plain shapes stand in for those.
  Assets();

  /// Adds the records that `tools/train/assets.py` writes. Each has three 32-bit numbers (channels,
  /// rows and columns) and then its pixels. One channel is the next glyph of a font, three are a
  /// photograph, and four are clip art with premultiplied alpha.
  void read(std::istream& records);

  std::vector<Font> fonts;
  std::vector<cv::Mat4b> clip_art;
  std::vector<cv::Mat3b> photographs;
};

/// The coverage of `text` on one line, cut to its ink. It has some character other than a space.
cv::Mat1b lettering(const Font& font, std::string_view text);

}  // namespace mazesolve::sim
