// The one operation of which the networks are made. It is done in integers, so every processor
// gives the same result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

namespace mazesolve {

/// The bits after the point, in activations and in weights. A bias has both.
inline constexpr int kActivationBits = 7;
inline constexpr int kWeightBits = 12;

/// The layers' outputs come in groups of so many channels.
inline constexpr int kChannelGroup = 16;
/// The 4x4 of a transformed kernel.
inline constexpr int kPositions = 16;

/// A picture of activations, with each pixel's channels together and a rim of zeros round it.
class Tensor {
 public:
  Tensor() = default;
  /// Only the rim is set.
  Tensor(cv::Size size, int channels);

  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] std::ptrdiff_t row_stride() const {
    return std::ptrdiff_t{size_.width + 2} * channels_;
  }
  /// `x` and `y` run from -1.
  [[nodiscard]] std::int16_t* at(int x, int y) const {
    return values_.get() + (y + 1) * row_stride() + std::ptrdiff_t{x + 1} * channels_;
  }

 private:
  cv::Size size_;
  int channels_ = 0;
  std::unique_ptr<std::int16_t[]> values_;
};

/// It borrows its numbers.
struct Convolution {
  int inputs = 0;            ///< channels; even
  int outputs = 0;           ///< channels; a multiple of `kChannelGroup`
  int kernel = 0;            ///< 1 or 3
  int stride = 0;            ///< 1 or 2
  bool rectified = false;    ///< negative results become 0
  bool transformed = false;  ///< `weights` are from `transform_weights`
  const std::int32_t* biases = nullptr;
  /// By the kernel's row, its column and the pair of inputs; then by output; then within the pair.
  const std::int16_t* weights = nullptr;

  [[nodiscard]] int weight_count() const { return kernel * kernel * inputs * outputs; }
};

/// The weights for Winograd's method, if the layer allows it. That is about twice as fast, and has
/// the same results for inputs within +-64.
std::optional<std::vector<std::int16_t>> transform_weights(const Convolution& layer);

/// Writes `rows` of `output`, which has the input's size over the stride. They are even in number,
/// unless they are its last.
void convolve(const Convolution& convolution, const Tensor& input, cv::Range rows, Tensor& output);

}  // namespace mazesolve
