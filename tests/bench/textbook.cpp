// What the solver is compared with: a frame copy, the usual OpenCV pipeline, and Leptonica.
#include <allheaders.h>

#include <algorithm>
#include <memory>

#include "footage.hpp"
#include "image/geometry.hpp"
#include "image/imgproc.hpp"
#include "image/pose.hpp"
#include "measure.hpp"

namespace mazesolve::bench {
namespace {

using Pix = std::shared_ptr<PIX>;

/// With a `depth` of 1, dark pixels are set.
Pix pix_of(const cv::Mat1b& picture, int depth) {
  const auto own = [](PIX* pix) { return Pix(pix, [](PIX* old) { pixDestroy(&old); }); };
  const Pix grey = own(pixCreate(picture.cols, picture.rows, 8));
  picture.copyTo(cv::Mat(picture.size(), CV_8U, pixGetData(grey.get()),
                         sizeof(l_uint32) * pixGetWpl(grey.get())));
  pixEndianByteSwap(grey.get());
  return depth == 8 ? grey : own(pixThresholdToBinary(grey.get(), 128));
}

std::vector<cv::Point2f> search(const Pix& pix, cv::Point start, cv::Point goal) {
  const auto method = pixGetDepth(pix.get()) == 1 ? pixSearchBinaryMaze : pixSearchGrayMaze;
  PTA* points = method(pix.get(), start.x, start.y, goal.x, goal.y, nullptr);
  require(points != nullptr, "a path");
  std::vector<cv::Point2f> path(ptaGetCount(points));
  for (int i = 0; i < std::ssize(path); ++i) ptaGetPt(points, i, &path[i].x, &path[i].y);
  ptaDestroy(&points);
  return path;
}

/// Solves one NV12 frame from scratch: threshold, contours, warp, search and draw. It pays for
/// finding the sheet, but is then told the true corners and ends, so it cannot miss them.
void solve_frame(const cv::Mat1b& nv12, const sim::Moment& truth) {
  constexpr float kSide = 640;  // of the rectified maze
  cv::Mat3b picture;
  cv::cvtColor(nv12, picture, cv::COLOR_YUV2BGR_NV12);
  cv::Mat1b ink;
  cv::adaptiveThreshold(nv12.rowRange(0, picture.rows), ink, 255, cv::ADAPTIVE_THRESH_MEAN_C,
                        cv::THRESH_BINARY_INV, 31, 20);
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(ink, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Point> hull;
  cv::convexHull(*std::ranges::max_element(contours, {}, &std::vector<cv::Point>::size), hull);

  const sim::Projection projection(*truth.sheet, truth.shot);
  std::array corners = corners_of(truth.sheet->bounds());
  for (cv::Point2f& corner : corners) corner = projection.to_frame(corner);
  const cv::Matx33d rectify = cv::getPerspectiveTransform(
      corners,
      std::vector<cv::Point2f>{{0, 0}, {kSide - 1, 0}, {kSide - 1, kSide - 1}, {0, kSide - 1}});
  cv::Mat1b walls;
  cv::warpPerspective(ink, walls, rectify, cv::Size2f(kSide, kSide));
  cv::rectangle(walls, cv::Rect({}, walls.size()), 255);

  const sim::Line route = truth.sheet->route();
  const auto rectified = [&](cv::Point2f point) {
    return project(rectify, projection.to_frame(point));
  };
  std::vector<cv::Point2f> path =
      search(pix_of(cv::Mat1b(~walls), 1), rectified(route[1]), rectified(route[route.size() - 2]));
  cv::approxPolyDP(path, path, 1, false);
  cv::perspectiveTransform(path, path, rectify.inv());
  cv::polylines(picture, std::vector<cv::Point>(path.begin(), path.end()), false, {0, 0, 255}, 4,
                cv::LINE_AA);
  cv::Mat1b i420;
  cv::cvtColor(picture, i420, cv::COLOR_BGR2YUV_I420);
}

cv::Mat1b planes_of(const Image& nv12) {
  return {nv12.height * 3 / 2, nv12.width, nv12.channels[0].data};
}

}  // namespace

void add_textbook() {
  setMsgSeverity(L_SEVERITY_ERROR);
  add("copy/1080p", {}, [] {
    Footage footage({});
    cv::Mat1b copy = planes_of(footage.at(0)).clone();
    return repeat(100, [&](int i) { planes_of(footage.at(i)).copyTo(copy); });
  });
  for (const Resolution& resolution : kResolutions) {
    add(std::string("textbook/") + resolution.name, {}, [=] {
      Footage footage({.resolution = resolution, .frames = 9});
      return repeat(9, [&](int i) { solve_frame(planes_of(footage.at(i)), footage.clip.at(i)); });
    });
  }
  for (const int side : kPuzzleSides) {
    for (const int depth : {1, 8}) {
      add((depth == 1 ? "leptonica/binary/" : "leptonica/grey/") + std::to_string(side), {}, [=] {
        const Puzzle puzzle = depth == 1 ? binary_puzzle(side) : grey_puzzle(side);
        const Pix pix = pix_of(puzzle.picture, depth);
        return repeat(3, [&](int /*i*/) { search(pix, puzzle.start, puzzle.goal); });
      });
    }
  }
}

}  // namespace mazesolve::bench
