// Writes training examples to standard output, for train.py.
//
//     mazesolve-examples scene|sheet|sign SIDE ASSETS FIRST_SEED COUNT
//
// Each is its `Features`, its walls at full size, and its other labels at a quarter of it. Those of
// signs are close-ups, from pictures of that side.
#include <fstream>
#include <iostream>
#include <map>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>

#include "network/features.hpp"
#include "simulate/training/example.hpp"

namespace {

void write(const cv::Mat& plane) {
  std::cout.write(plane.ptr<char>(),
                  static_cast<std::streamsize>(plane.total() * plane.elemSize()));
}

void write(mazesolve::sim::Example& example) {
  write(features_of(example.picture));
  for (cv::Mat1b& label : example.labels) {
    if (&label != example.labels.data()) cv::resize(label, label, {}, 0.25, 0.25, cv::INTER_AREA);
    write(label);
  }
}

}  // namespace

int main(int argc, char** argv) {
  namespace sim = mazesolve::sim;
  const std::map<std::string, sim::Framing> framings{{"scene", sim::Framing::kScene},
                                                     {"sheet", sim::Framing::kSheet},
                                                     {"sign", sim::Framing::kSigns}};
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 5 || !framings.contains(arguments[0])) {
    std::cerr << "usage: mazesolve-examples scene|sheet|sign SIDE ASSETS FIRST_SEED COUNT\n";
    return 2;
  }
  cv::setNumThreads(0);
  const sim::Framing framing = framings.at(arguments[0]);
  const int side = std::stoi(arguments[1]);
  sim::Assets assets;
  std::ifstream records(arguments[2], std::ios::binary);
  assets.read(records);
  auto seed = static_cast<unsigned>(std::stoul(arguments[3]));
  for (int left = std::stoi(arguments[4]); left > 0 && std::cout; ++seed) {
    std::vector examples{sim::draw_example(framing, side, assets, seed)};
    if (framing == sim::Framing::kSigns) examples = close_ups(examples[0], seed);
    for (sim::Example& example : examples) {
      if (left-- > 0) write(example);
    }
  }
}
