#include "examples/media.hpp"

#include <algorithm>
#include <filesystem>
#include <spanstream>

#include "solver/suite.hpp"

namespace mazesolve::test {

const sim::Sheet& marked_sheet() {
  static const sim::Sheet sheet({.cells = 8, .seed = 5, .ends = sim::Ends::kMarks});
  return sheet;
}

void write_picture(const std::string& name, const sim::Sheet& sheet, const Words& options) {
  const cv::Mat3b picture = sheet.picture().clone();
  write_file("sheet.bgr", {picture.ptr<char>(), picture.total() * picture.elemSize()});
  const std::string size = std::to_string(picture.cols) + "x" + std::to_string(picture.rows);
  tool(Words{"convert", "-size", size, "-depth", "8", "bgr:sheet.bgr"} + options + Words{name});
  std::filesystem::remove("sheet.bgr");
}

void write_video(const std::string& name, const Words& options) {
  write_picture("still.png");
  const std::string seconds = std::to_string(kVideoFrames / kVideoRate);
  tool(Words{"ffmpeg", "-v", "error", "-loop", "1", "-framerate", std::to_string(kVideoRate), "-i",
             "still.png", "-f", "lavfi", "-i", "sine", "-t", seconds, "-preset", "ultrafast"} +
       options + Words{name});
  std::filesystem::remove("still.png");
}

std::string probe(const std::string& file, char kind, const std::string& field) {
  return tool({"ffprobe",
               "-v",
               "error",
               "-count_frames",
               "-select_streams",
               {kind, ':', '0'},
               "-show_entries",
               "stream=" + field,
               "-of",
               "default=nw=1:nk=1",
               file});
}

int count_frames(const std::string& file) {
  return std::stoi(probe(file, 'v', "nb_read_frames"));
}

cv::Mat3b read_picture(const std::string& file) {
  const std::string ppm = run({"ffmpeg", "-i", file, "-frames:v", "1", "-pix_fmt", "rgb24", "-c:v",
                               "ppm", "-f", "rawvideo", "-"})
                              .out;
  int width = 0;
  int height = 0;
  std::string magic;
  std::ispanstream header(ppm);
  ck_assert_msg(header >> magic >> width >> height && magic == "P6", "cannot read %s",
                file.c_str());
  cv::Mat3b picture(height, width);
  std::copy(ppm.end() - 3 * width * height, ppm.end(), picture.data);
  return picture;
}

int count_red(const cv::Mat3b& picture) {
  return static_cast<int>(std::count_if(picture.begin(), picture.end(), [](const cv::Vec3b& rgb) {
    return rgb[0] > 225 && rgb[1] < 35 && rgb[2] < 35;
  }));
}

}  // namespace mazesolve::test
