// What bench.py loads: simulated frames, and the library's own time on them.
#include <cstdint>
#include <ctime>

#include "image/wrap.hpp"
#include "mazesolve/mazesolve.hpp"
#include "simulate/camera.hpp"
#include "simulate/clip.hpp"

namespace {

/// `pixels` holds BGR frames one after another.
cv::Mat3b frame_at(std::uint8_t* pixels, int index, int height, int width) {
  return {height, width,
          reinterpret_cast<cv::Vec3b*>(pixels) + std::size_t(index) * height * width};
}

}  // namespace

extern "C" void film(std::uint8_t* pixels, int count, int height, int width) {
  const mazesolve::sim::Clip clip("handheld", {.cells = 20}, {width, height});
  mazesolve::sim::Camera camera;
  for (int i = 0; i < count; ++i) {
    const mazesolve::sim::Moment moment = clip.at(i);
    camera.film(*moment.sheet, moment.shot).copyTo(frame_at(pixels, i, height, width));
  }
}

/// CPU seconds to solve and draw the frames from the `first`, or -1 if the last is not solved.
extern "C" double play(std::uint8_t* pixels, int count, int height, int width, int first) {
  mazesolve::Solver solver;
  mazesolve::Painter painter;
  std::clock_t start = 0;
  bool solved = false;
  for (int i = 0; i < count; ++i) {
    if (i == first) start = std::clock();
    const mazesolve::Image frame = mazesolve::wrap(frame_at(pixels, i, height, width));
    const mazesolve::Result& result = solver.process(frame);
    painter.draw(frame, result);
    solved = result.state == mazesolve::State::kSolved;
  }
  return solved ? static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC : -1;
}
