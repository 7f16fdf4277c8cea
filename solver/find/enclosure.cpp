#include "find/enclosure.hpp"

#include <algorithm>

#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/sample.hpp"
#include "mask/blobs.hpp"
#include "mask/morphology.hpp"
#include "mask/samples.hpp"
#include "mask/statistics.hpp"
#include "model/ink.hpp"

namespace mazesolve {
namespace {

constexpr int kLongerSide = 480;  // pixels, at which the frame is looked at
constexpr int kWidestLine = 15;
constexpr int kLeastInk = 60;
constexpr int kLeastSide = 80;
constexpr float kPitchesAcross = 8;  // it has no corridors, so this only sizes the path

std::optional<SheetLabels> label_under(Polarity polarity, const cv::Mat1b& luma,
                                       const MapLayout& layout, std::array<cv::Point, 2> ends) {
  cv::Mat1b ink;
  measure_ink(luma, polarity, kWidestLine, ink);
  const cv::Mat1b lines = ink > kLeastInk;
  const Blobs pieces(~lines, Blobs::Joining::kSides);
  const int floor = pieces.at(ends[0]);
  if (floor == Blobs::kNone || floor != pieces.at(ends[1])) return std::nullopt;
  const cv::Rect box = pieces[floor].box;
  if (!clear_of_edge(box, luma.size()) || std::min(box.width, box.height) < kLeastSide)
    return std::nullopt;
  const std::vector<cv::Point> hull = pieces.hull({&floor, 1});
  constexpr double kBare = 0.75;  // of its hull
  if (pieces[floor].area < kBare * cv::contourArea(hull)) return std::nullopt;

  return label_lines(lines, hull, std::sqrt(static_cast<float>(box.area())) / kPitchesAcross,
                     layout);
}

}  // namespace

std::optional<Overview> overview(const Image& frame, int longer_side,
                                 std::array<cv::Point2f, 2> ends) {
  const float scale = share(longer_side, std::max(frame.width, frame.height));
  const cv::Size size =
      cv::Size(cv::Size2f(cv::Size(frame.width, frame.height)) * scale) / kLabelStep * kLabelStep;
  const cv::Rect2f whole = cv::Rect({}, size - cv::Size(1, 1));
  if (!whole.contains(ends[0] * scale) || !whole.contains(ends[1] * scale)) return std::nullopt;
  Overview view{
      {scaling(1 / scale, 1 / scale), size, scale}, {}, {ends[0] * scale, ends[1] * scale}};
  sample_luma(frame, {.homography = view.layout.to_frame, .bend = {}}, {{}, size}, view.luma);
  return view;
}

std::optional<SheetLabels> label_lines(const cv::Mat1b& lines, const std::vector<cv::Point>& hull,
                                       float pitch, const MapLayout& layout) {
  cv::Mat1b inside(lines.size(), 0);
  cv::fillConvexPoly(inside, hull, 255);
  Labels labels;
  for (cv::Mat1b& plane : labels.planes) plane = cv::Mat1b(lines.size() / kLabelStep, 0);
  labels[Label::kWall] = lines & local_max(inside, kWidestLine / 2);
  labels[Label::kInside] = sampled(inside, kLabelStep);
  labels[Label::kPitch] = cv::saturate_cast<uchar>(pitch_level(pitch));
  Candidate candidate;
  for (const cv::Point corner : hull) candidate.hull.push_back(project(layout.to_frame, corner));
  SheetLabels sheet(std::move(labels), layout, candidate);
  return sheet.maze() ? std::optional(std::move(sheet)) : std::nullopt;
}

std::optional<SheetLabels> label_enclosure(const Image& frame, std::array<cv::Point2f, 2> ends) {
  const std::optional<Overview> view = overview(frame, kLongerSide, ends);
  if (!view) return std::nullopt;
  const auto& [layout, luma, pixels] = *view;
  std::optional<SheetLabels> dark = label_under(Polarity::kDarkWalls, luma, layout, pixels);
  return dark ? dark : label_under(Polarity::kLightWalls, luma, layout, pixels);
}

}  // namespace mazesolve
