// Shows how a picture is read: writes each stage into a folder, and prints what it measured.
//
//     mazesolve-stages photo.jpg FOLDER

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <filesystem>
#include <iomanip>
#include <iostream>
#include <opencv2/imgproc.hpp>
#include <stdexcept>
#include <string>

#include "command/picture.hpp"
#include "common/frame_image.hpp"
#include "find/search.hpp"
#include "find/survey.hpp"
#include "mask/blobs.hpp"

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

/// The strokes that a hypothesis sees, and its candidates: the greener, the more promising.
void show_survey(const Image& frame, Hypothesis hypothesis, const fs::path& folder) {
  const Strokes strokes = find_strokes(frame, hypothesis);
  cv::Mat3b picture = in_colour(~strokes.mask);
  Pace pace;
  const GivenEnds none;
  for (const Candidate& candidate : pace.finish(survey(strokes, none, pace))) {
    std::vector<cv::Point> hull;
    for (const cv::Point2f corner : candidate.hull) hull.emplace_back(corner / hypothesis.shrink);
    cv::polylines(picture, hull, true, {255 * (1 - candidate.promise), 220 * candidate.promise, 0});
  }
  const std::string walls = hypothesis.polarity == Polarity::kDarkWalls ? "dark" : "light";
  save(picture, folder / ("1-survey-" + walls + "-" + std::to_string(hypothesis.shrink) + ".png"));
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
  SearchPlan plan{hypotheses({frame.width, frame.height}), {}, kFullEffort};
  for (const Hypothesis hypothesis : plan.hypotheses) show_survey(frame, hypothesis, folder);
  Pace pace;
  const std::optional<Attempt> found = pace.finish(search_frame(frame, plan, pace));
  std::cout << plan.failures.size() << " drawings were read and refused\n";
  if (!found) return;

  const Reading& reading = found->reading;
  save(in_colour(reading.picture.luma), folder / "2-rectified.png");
  cv::Mat1b ink;
  measure_ink(reading.picture.luma, reading.polarity, reading.ink_window, ink);
  save(in_colour(~ink), folder / "3-ink.png");
  save(floor_picture(reading), folder / "4-floor.png");
  std::cout << std::fixed << std::setprecision(2) << "confidence " << reading.confidence << ' '
            << name(reading.doubt) << '\n';
  for (const Trait& trait : found->likeness.traits()) {
    std::cout << std::setw(12) << trait.name << std::setw(10) << trait.value << "  fault "
              << trait.fault() << '\n';
  }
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
