// Runs a U-Net from the file that tools/train/network.py writes.
#pragma once

#include <span>
#include <vector>

#include "model/task.hpp"
#include "network/convolution.hpp"
#include "network/features.hpp"

namespace mazesolve {

/// A picture's sides must be multiples of this, which the coarsest level has one sample for.
inline constexpr int kNetworkStride = 32;

/// The weights that are compiled in.
std::span<const unsigned char> scene_weights();
std::span<const unsigned char> sheet_weights();
std::span<const unsigned char> sign_weights();

class Network {
 public:
  /// It borrows `file`, which is aligned for 32-bit numbers.
  explicit Network(std::span<const unsigned char> file);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// The results that no other layer uses, in the order of the layers.
  [[nodiscard]] Task<std::vector<Tensor>> run(Features features, TimeSlicer& slicer) const;

 private:
  /// Tensor 0 is the input, and tensor n the result of the nth layer.
  struct Layer {
    Convolution convolution;
    int source = 0;
    int onto = 0;  ///< if set, the result is doubled in size and added to that tensor
  };

  [[nodiscard]] bool is_needed(int tensor, std::size_t from_layer) const;

  std::vector<Layer> layers_;
  std::vector<std::vector<std::int16_t>> weights_;  ///< which the layers borrow
};

}  // namespace mazesolve
