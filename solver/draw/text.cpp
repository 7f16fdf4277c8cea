#include "draw/text.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace mazesolve {

cv::Mat1b letter(std::string_view text, int height, double pixel_aspect, int width) {
  constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
  constexpr int kEnlargement = 3;       // drawn larger and shrunk, since pens have whole widths
  constexpr double kLineSpacing = 1.7;  // capitals
  constexpr double kPenShare = 0.11;    // of a capital
  const int capital = height * kEnlargement;
  const int pen = std::max(cvRound(capital * kPenShare), 2);
  const double scale = cv::getFontScaleFromHeight(kFont, capital, pen);
  const auto measure = [&](const std::string& line) {
    return cv::getTextSize(line, kFont, scale, pen, nullptr).width;
  };

  std::vector<std::string> lines;
  int widest = 1;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (!lines.empty() &&
        measure(lines.back() + ' ' + word) <= width * pixel_aspect * kEnlargement) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(word);
    }
    widest = std::max(widest, measure(lines.back()));
  }
  if (lines.empty()) return {};

  const int line_height = cvRound(height * kLineSpacing) * kEnlargement;
  cv::Mat1b large(line_height * static_cast<int>(lines.size()), widest, uchar{0});
  for (int baseline = (line_height + capital - pen) / 2; const std::string& line : lines) {
    cv::putText(large, line, {(widest - measure(line)) / 2, baseline}, kFont, scale, 255, pen,
                cv::LINE_AA);
    baseline += line_height;
  }
  cv::Mat1b mask;
  const int columns =
      std::clamp(cvRound(widest / pixel_aspect / kEnlargement), 1, widest * kEnlargement);
  cv::resize(large, mask, {columns, large.rows / kEnlargement}, 0, 0, cv::INTER_AREA);
  return mask;
}

}  // namespace mazesolve
