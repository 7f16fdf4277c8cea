// Makes pictures and videos of a known maze, and looks into those that our programs write.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

#include "examples/program.hpp"
#include "simulate/sheet.hpp"

namespace mazesolve::test {

/// With a green start and a red goal, so that a path has only one right direction.
const sim::Sheet& marked_sheet();

/// `options` go to ImageMagick, which takes the format from the name.
void write_picture(const std::string& name, const sim::Sheet& sheet = marked_sheet(),
                   const Words& options = {});

inline constexpr int kVideoFrames = 20;
inline constexpr int kVideoRate = 10;

/// `marked_sheet`, with a tone for sound. `options` go to ffmpeg.
void write_video(const std::string& name, const Words& options = {});

/// One of ffprobe's fields, such as "pix_fmt", of the first stream of a `kind`: 'v' or 'a'.
std::string probe(const std::string& file, char kind, const std::string& field);
/// The frames that ffmpeg can decode.
int count_frames(const std::string& file);

/// RGB, from a picture or a video's first frame.
cv::Mat3b read_picture(const std::string& file);
/// The pixels in the default path's red.
int count_red(const cv::Mat3b& picture);

}  // namespace mazesolve::test
