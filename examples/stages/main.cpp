// Shows how a picture is read: writes each stage into a folder, and prints what it measured.
//
//     mazesolve-stages photo.jpg FOLDER

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <filesystem>
#include <iomanip>
#include <iostream>
#include <map>
#include <opencv2/imgproc.hpp>
#include <stdexcept>
#include <string>

#include "command/picture.hpp"
#include "common/frame_image.hpp"
#include "find/finder.hpp"
#include "find/survey.hpp"
#include "image/rgb.hpp"
#include "mask/blobs.hpp"
#include "read/reader.hpp"

namespace mazesolve {
namespace {

namespace fs = std::filesystem;

cv::Mat3b in_colour(const cv::Mat1b& grey) {
  cv::Mat3b rgb;
  cv::cvtColor(grey, rgb, cv::COLOR_GRAY2RGB);
  return rgb;
}

void save(const cv::Mat3b& rgb, const fs::path& file) {
  g_autoptr(GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data(rgb.data, GDK_COLORSPACE_RGB, FALSE, 8, rgb.cols, rgb.rows,
                               static_cast<int>(rgb.step), nullptr, nullptr);
  g_autoptr(GError) error = nullptr;
  if (!gdk_pixbuf_save(pixbuf, file.c_str(), "png", &error, nullptr)) {
    throw std::runtime_error(error->message);
  }
}

/// The frame with its candidates: the greener, the likelier.
cv::Mat3b survey_picture(const Image& frame) {
  cv::Mat3b picture;
  read_rgb(frame, picture);
  TimeSlicer slicer;
  for (const Candidate& candidate : slicer.finish(survey(frame, {}, slicer))) {
    const std::vector<cv::Point> hull(candidate.hull.begin(), candidate.hull.end());
    cv::polylines(picture, hull, true,
                  {255 * (1 - candidate.probability), 220 * candidate.probability, 0}, 3);
    std::cout << "candidate: probability " << candidate.probability << ", pitch " << candidate.pitch
              << '\n';
  }
  return picture;
}

/// Each label in a colour of its own, as strong as it is likely.
cv::Mat3b labels_picture(const SheetLabels& labels) {
  const std::map<Label, cv::Vec3b> colours{
      {Label::kWall, {255, 255, 255}}, {Label::kDoor, {0, 255, 0}},
      {Label::kMark, {255, 255, 0}},   {Label::kAttempt, {255, 0, 255}},
      {Label::kThing, {255, 140, 0}},  {Label::kBridge, {0, 255, 255}},
      {Label::kUnseen, {255, 0, 0}}};
  cv::Mat3b picture(labels.layout().size, cv::Vec3b());
  const auto tint = [&](Label label, const cv::Vec3b& colour) {
    const cv::Mat1b probability = labels.on(labels.layout(), label);
    std::transform(picture.begin(), picture.end(), probability.begin(), picture.begin(),
                   [&](const cv::Vec3b& pixel, uchar level) {
                     return pixel * (1 - level / 255.) + colour * (level / 255.);
                   });
  };
  tint(Label::kInside, {40, 40, 110});
  for (const auto& [label, colour] : colours) tint(label, colour);
  return picture;
}

/// Each piece of floor in a colour of its own, the outside in blue, and the ends ringed.
cv::Mat3b floor_picture(const Reading& reading) {
  const Floor& floor = reading.floor;
  cv::Mat3b picture = in_colour(~floor.walls);
  picture.setTo(cv::Scalar(150, 190, 230), ~floor.inside & ~floor.walls);
  const Blobs pieces(floor.open, Blobs::Joining::kSides);
  cv::RNG random;
  for (int piece = 0; piece < pieces.size(); ++piece) {
    const cv::Scalar colour(random.uniform(150, 255), random.uniform(150, 255),
                            random.uniform(100, 200));
    for (const Run& run : pieces.runs(piece))
      picture.row(run.y).colRange(run.begin, run.end).setTo(colour);
  }
  if (reading.start && reading.goal) {
    cv::circle(picture, reading.start->at, cvCeil(floor.pitch / 2), {0, 170, 0}, 2);
    cv::circle(picture, reading.goal->at, cvCeil(floor.pitch / 2), {230, 0, 0}, 2);
  }
  return picture;
}

void show_stages(const Image& frame, const fs::path& folder) {
  fs::create_directories(folder);
  std::cout << std::fixed << std::setprecision(2);
  save(survey_picture(frame), folder / "1-survey.png");
  const std::optional<Reading> reading = find_maze(frame, {});
  if (!reading) return;

  std::cout << "maze: confidence " << reading->confidence << ' ' << name(reading->doubt.reason)
            << '\n';
  save(in_colour(reading->picture.luma), folder / "2-rectified.png");
  TimeSlicer slicer;
  if (const auto labels = slicer.finish(
          label_candidate(as_image(reading->picture), candidate_of(*reading), slicer))) {
    save(labels_picture(*labels), folder / "3-labels.png");
  }
  save(floor_picture(*reading), folder / "4-floor.png");
}

}  // namespace
}  // namespace mazesolve

int main(int argc, char** argv) try {
  gst_init(&argc, &argv);
  if (argc != 3) throw std::invalid_argument("usage: mazesolve-stages PICTURE FOLDER");
  const auto sample = mazesolve::command::load_picture(argv[1]);
  const mazesolve::MappedFrame frame(sample.get());
  mazesolve::show_stages(frame.image(), argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "mazesolve-stages: " << error.what() << '\n';
  return 2;
}
