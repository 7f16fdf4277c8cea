#include "simulate/training/assets.hpp"

#include <array>
#include <cstdint>
#include <string>

#include "image/imgproc.hpp"

namespace mazesolve::sim {
namespace {

constexpr std::size_t kGlyphCount = '~' - ' ' + 1;

Font stroke_font(int face, int weight) {
  Font font;
  for (char character = ' '; character <= '~'; ++character) {
    const std::string text(1, character);
    cv::Mat1b& glyph =
        font.emplace_back(40, cv::getTextSize(text, face, 1, weight, nullptr).width + 2, uchar{0});
    cv::putText(glyph, text, {1, 29}, face, 1, 255, weight, cv::LINE_AA);
  }
  return font;
}

}  // namespace

Assets::Assets() {
  for (const int face : {cv::FONT_HERSHEY_SIMPLEX, cv::FONT_HERSHEY_DUPLEX}) {
    for (const int weight : {2, 3}) fonts.push_back(stroke_font(face, weight));
  }
}

void Assets::read(std::istream& records) {
  std::array<std::int32_t, 3> head{};
  while (records.read(reinterpret_cast<char*>(head.data()), sizeof head)) {
    const auto [channels, rows, columns] = head;
    cv::Mat pixels(rows, columns, CV_8UC(channels));
    records.read(pixels.ptr<char>(), static_cast<std::streamsize>(pixels.total()) * channels);
    if (channels == 1) {
      if (fonts.back().size() == kGlyphCount) fonts.emplace_back();
      fonts.back().emplace_back(pixels);
    } else if (channels == 3) {
      photographs.emplace_back(pixels);
    } else {
      clip_art.emplace_back(pixels);
    }
  }
}

cv::Mat1b lettering(const Font& font, std::string_view text) {
  std::vector<cv::Mat> glyphs;
  for (const char character : text) glyphs.push_back(font.at(character - ' '));
  cv::Mat1b line;
  cv::hconcat(glyphs, line);
  const cv::Rect ink = cv::boundingRect(line);
  return ink.empty() ? line : line(ink);
}

}  // namespace mazesolve::sim
