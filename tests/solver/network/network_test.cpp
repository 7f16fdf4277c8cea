// The networks' arithmetic, and that they know the labels that the generator teaches.

#define MAZESOLVE_WIDE_VECTORS
#include "../targets.hpp"
// The setting above comes first.

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "mask/statistics.hpp"
#include "network/labelling.hpp"
#include "simulate/training/example.hpp"

#include "../suite.hpp"

namespace mazesolve::test {
namespace {

int plain_result(const Convolution& layer, const Tensor& input, cv::Point at, int output) {
  const int reach = layer.kernel / 2;
  long sum = layer.biases[output];
  for (int i = 0; i < layer.kernel * layer.kernel * layer.inputs; ++i) {
    const int tap = i / layer.inputs;
    const cv::Point from =
        at * layer.stride + cv::Point(tap % layer.kernel - reach, tap / layer.kernel - reach);
    if (!cv::Rect({}, input.size()).contains(from)) continue;
    sum += long{input.at(from.x, from.y)[i % layer.inputs]} *
           layer.weights[(i / 2 * layer.outputs + output) * 2 + i % 2];
  }
  const auto result = static_cast<int>((sum + (1 << (kWeightBits - 1))) >> kWeightBits);
  return std::clamp(result, layer.rectified ? 0 : -32768, 32767);
}

START_TEST(a_convolution_equals_its_plain_form_on_every_processor) {
  cv::RNG random(_i + 1);
  Convolution layer{.inputs = std::array{8, 16, 48}.at(_i % 3),
                    .outputs = 16 * (1 + _i % 4),
                    .kernel = _i % 5 == 0 ? 1 : 3,
                    .stride = 1 + _i / 6 % 2,
                    .rectified = _i % 2 == 0};
  std::vector<std::int16_t> weights(layer.weight_count());
  std::vector<std::int32_t> biases(layer.outputs);
  random.fill(weights, cv::RNG::UNIFORM, -3000, 3000);
  random.fill(biases, cv::RNG::UNIFORM, -(1 << 27), 1 << 27);
  layer.weights = weights.data();
  layer.biases = biases.data();
  const cv::Size size(1 + _i, 1 + _i % 4);
  const Tensor input(size * layer.stride, layer.inputs);
  for (int y = 0; y < input.size().height; ++y) {
    std::generate_n(input.at(0, y), input.size().width * layer.inputs,
                    [&] { return random.uniform(-900, 900); });
  }
  const std::optional transformed = transform_weights(layer);
  ck_assert(transformed.has_value() ==
            (layer.kernel == 3 && layer.stride == 1 && layer.inputs % 16 == 0));
  Convolution quickest = layer;
  quickest.transformed = transformed.has_value();
  if (transformed) quickest.weights = transformed->data();
  on_every_target([&](const char* target) {
    Tensor output(size, layer.outputs);
    convolve(quickest, input, {0, size.height}, output);
    int differing = 0;
    for (int y = -1; y <= size.height; ++y) {
      for (int i = -layer.outputs; i < (size.width + 1) * layer.outputs; ++i) {
        const cv::Point at(cvFloor(1. * i / layer.outputs), y);
        const bool on_rim = !cv::Rect({}, size).contains(at);
        differing +=
            output.at(0, y)[i] != (on_rim ? 0 : plain_result(layer, input, at, i % layer.outputs));
      }
    }
    ck_assert_msg(differing == 0, "%s", target);
  });
}
END_TEST

START_TEST(weights_that_would_overflow_are_not_transformed) {
  const std::vector<std::int16_t> weights(9 * 16 * 16, 4000);
  ck_assert(!transform_weights(
      {.inputs = 16, .outputs = 16, .kernel = 3, .stride = 1, .weights = weights.data()}));
}
END_TEST

START_TEST(the_weights_are_under_two_megabytes) {
  ck_assert_uint_lt(scene_weights().size() + sheet_weights().size() + sign_weights().size(),
                    2'000'000);
}
END_TEST

Labels labels_of(const SheetPicture& picture) {
  TimeSlicer slicer;
  return slicer.finish(label_sheet(picture, slicer));
}

START_TEST(each_output_finds_its_own_label) {
  const sim::Assets assets;
  std::array<double, kLabelCount> common{};
  std::array<double, kLabelCount> either{};
  for (unsigned seed = 0; seed < 150; ++seed) {
    const sim::Example example = sim::draw_example(sim::Framing::kSheet, 224, assets, seed);
    const Labels labels = labels_of(example.picture);
    for (int label = 0; label < kLabelCount - 1; ++label) {
      cv::Mat1b said = labels.planes.at(label).clone();
      cv::Mat1b truth;
      cv::resize(example.labels.at(label), truth, said.size(), 0, 0, cv::INTER_AREA);
      if (static_cast<Label>(label) == Label::kWall) {  // nothing is known of those under a cover
        const cv::Mat1b& unseen = example.labels.at(static_cast<int>(Label::kUnseen));
        said.setTo(0, unseen);
        truth.setTo(0, unseen);
      }
      common.at(label) += cv::countNonZero((said > 100) & (truth > 100));
      either.at(label) += cv::countNonZero((said > 100) | (truth > 100));
    }
  }
  // The least intersection over union.
  for (const auto& [label, least] : {std::pair{Label::kWall, 0.75},
                                     {Label::kInside, 0.92},
                                     {Label::kDoor, 0.33},
                                     {Label::kMark, 0.46},
                                     {Label::kAttempt, 0.36},
                                     {Label::kThing, 0.2},
                                     {Label::kBridge, 0.57},
                                     {Label::kUnseen, 0.37}}) {
    const int index = static_cast<int>(label);
    const float found = share(common.at(index), either.at(index));
    ck_assert_msg(found > least, "label %d: %.2f", index, found);
  }
}
END_TEST

START_TEST(the_seams_between_tiles_do_not_show) {
  const sim::Example example = sim::draw_example(sim::Framing::kSheet, 224, {}, 3);
  const auto repeated = [&](int across) {
    const SheetPicture& one = example.picture;
    return labels_of({cv::repeat(one.luma, 1, across), cv::repeat(one.chroma, 1, across),
                      cv::repeat(one.seen, 1, across)})[Label::kWall];
  };
  // The middle of three is labelled in one piece, and the middle of five lies across a seam.
  const cv::Mat1b whole = repeated(3).colRange(224, 448) > 127;
  const cv::Mat1b tiled = repeated(5).colRange(448, 672) > 127;
  ck_assert_int_gt(cv::countNonZero(whole), 1000);
  ck_assert_int_lt(cv::countNonZero(whole ^ tiled), cv::countNonZero(whole) / 30);
}
END_TEST

}  // namespace

int run() {
  return run_suite("network", {{a_convolution_equals_its_plain_form_on_every_processor, 24},
                               {weights_that_would_overflow_are_not_transformed},
                               {the_weights_are_under_two_megabytes},
                               {each_output_finds_its_own_label},
                               {the_seams_between_tiles_do_not_show}});
}

}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
