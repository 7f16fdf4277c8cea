// Another project's program: it solves a small picture with nothing but the public interface.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <mazesolve/mazesolve.hpp>
#include <string_view>
#include <vector>

namespace {

constexpr std::array<std::string_view, 13> kMaze = {
    "# ###########",  //
    "#   #       #",  //
    "### # ##### #",  //
    "#   #   #   #",  //
    "# ##### # ###",  //
    "#       #   #",  //
    "# ######### #",  //
    "#   #     # #",  //
    "### # ### # #",  //
    "#   # #   # #",  //
    "# ### # ### #",  //
    "#     #     #",  //
    "########### #",
};
constexpr int kBlock = 8;    // pixels
constexpr int kMargin = 16;  // pixels
constexpr int kSide = kMaze.size() * kBlock + 2 * kMargin;

std::vector<std::uint8_t> print_maze() {
  std::vector<std::uint8_t> pixels(std::size_t{kSide} * kSide, 255);
  for (int y = 0; y < kSide - 2 * kMargin; ++y) {
    for (int x = 0; x < kSide - 2 * kMargin; ++x) {
      if (kMaze[y / kBlock][x / kBlock] == '#') pixels[(y + kMargin) * kSide + x + kMargin] = 0;
    }
  }
  return pixels;
}

}  // namespace

int main() {
  std::vector<std::uint8_t> pixels = print_maze();
  mazesolve::Image image{.width = kSide, .height = kSide};
  image.channels[0] = {.data = pixels.data(), .row_stride = kSide};

  mazesolve::Solver solver;
  const mazesolve::Result& result = solver.process(image);
  mazesolve::Painter().draw(image, result);

  std::cout << name(result.state) << ", with " << result.path.size() << " points\n";
  const bool drawn = pixels != print_maze();
  return result.state == mazesolve::State::kSolved && drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
