// Ends the tracks in good order, so that a recording gets its index.
#pragma once

#include <gst/gst.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

namespace mazesolve::command {

/// A gate is a sink pad at which a track can be ended, whatever its source is doing.
class Gates {
 public:
  /// Each gate closes by itself after `duration` seconds of its track.
  explicit Gates(std::optional<double> duration) : duration_(duration) {}

  /// From any thread. The pad must stay in the pipeline.
  void add(GstPad* pad);
  /// Ends every track now.
  void close();
  /// Whether any track was ended here, rather than by its source.
  [[nodiscard]] bool used() const { return used_; }

 private:
  std::optional<double> duration_;
  std::atomic<bool> used_ = false;
  std::mutex mutex_;  ///< guards `pads_`
  std::vector<GstPad*> pads_;
};

}  // namespace mazesolve::command
