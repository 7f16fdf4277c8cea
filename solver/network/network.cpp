#include "network/network.hpp"

#include <algorithm>
#include <bit>

namespace mazesolve {
namespace {

static_assert(std::endian::native == std::endian::little, "the weights are little-endian");

constexpr double kProductsPerWork = 800;
constexpr int kRowsAtOnce = 8;

Tensor tensor_of(const Features& features) {
  constexpr int kGain = (1 << kActivationBits) / kFeatureUnit;
  Tensor tensor(features.size(), kFeatureCount);
  for (int y = 0; y < features.rows; ++y) {
    const auto* row = features.ptr<std::int8_t>(y);
    std::transform(row, row + features.cols * kFeatureCount, tensor.at(0, y),
                   [](std::int8_t value) { return static_cast<std::int16_t>(value * kGain); });
  }
  return tensor;
}

void add_doubled(const Tensor& small, Tensor& large) {
  const int channels = large.channels();
  for (int y = 0; y < large.size().height; ++y) {
    for (int x = 0; x < large.size().width; ++x) {
      const std::int16_t* __restrict from = small.at(x / 2, y / 2);
      std::int16_t* __restrict to = large.at(x, y);
      // The compiler makes a vector of each group.
      for (int group = 0; group < channels; group += kChannelGroup) {
        for (int c = group; c < group + kChannelGroup; ++c)
          to[c] = static_cast<std::int16_t>(to[c] + from[c]);
      }
    }
  }
}

/// The file has each weight in a byte, as a count of its output's step.
std::vector<std::int16_t> widened(const Convolution& shape, const std::int32_t* steps,
                                  const std::int8_t* counts) {
  std::vector<std::int16_t> weights(shape.weight_count());
  for (auto weight = weights.begin(); weight != weights.end();) {
    for (int output = 0; output < shape.outputs; ++output) {
      *weight++ = static_cast<std::int16_t>(*counts++ * steps[output]);
      *weight++ = static_cast<std::int16_t>(*counts++ * steps[output]);
    }
  }
  return weights;
}

}  // namespace

Network::Network(std::span<const unsigned char> file) {
  constexpr int kHeadSize = 7;
  for (const unsigned char* next = file.data(); next < file.data() + file.size();) {
    const auto* head = reinterpret_cast<const std::int32_t*>(next);
    Convolution convolution{.inputs = head[1],
                            .outputs = head[2],
                            .kernel = head[3],
                            .stride = head[4],
                            .rectified = head[5] != 0,
                            .biases = head + kHeadSize};
    const std::int32_t* steps = convolution.biases + convolution.outputs;
    const auto* counts = reinterpret_cast<const std::int8_t*>(steps + convolution.outputs);
    convolution.weights = weights_.emplace_back(widened(convolution, steps, counts)).data();
    if (auto transformed = transform_weights(convolution)) {
      weights_.back() = std::move(*transformed);
      convolution.weights = weights_.back().data();
      convolution.transformed = true;
    }
    next = reinterpret_cast<const unsigned char*>(counts + convolution.weight_count());
    layers_.push_back({convolution, head[0], head[6]});
  }
}

bool Network::is_needed(int tensor, std::size_t from_layer) const {
  return std::ranges::any_of(std::span(layers_).subspan(from_layer), [tensor](const Layer& layer) {
    return layer.source == tensor || (layer.onto == tensor && tensor != 0);
  });
}

Task<std::vector<Tensor>> Network::run(Features features, TimeSlicer& slicer) const {
  std::vector<Tensor> tensors;
  tensors.push_back(tensor_of(features));
  features.release();
  for (const Layer& layer : layers_) {
    const Convolution& convolution = layer.convolution;
    const cv::Size size = tensors[layer.source].size() / convolution.stride;
    Tensor result(size, convolution.outputs);
    for (int y = 0; y < size.height; y += kRowsAtOnce) {
      const cv::Range rows(y, std::min(y + kRowsAtOnce, size.height));
      co_await slicer.before(rows.size() * size.width *
                             (convolution.weight_count() / kProductsPerWork));
      convolve(convolution, tensors[layer.source], rows, result);
    }
    if (layer.onto != 0) {
      add_doubled(result, tensors[layer.onto]);
      result = std::exchange(tensors[layer.onto], {});
    }
    if (!is_needed(layer.source, tensors.size())) tensors[layer.source] = {};
    tensors.push_back(std::move(result));
  }
  std::erase_if(tensors, [](const Tensor& tensor) { return tensor.channels() == 0; });
  co_return tensors;
}

}  // namespace mazesolve
