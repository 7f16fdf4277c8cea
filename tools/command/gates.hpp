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
  /// Whether any track was ended because its duration was up.
  [[nodiscard]] bool timed_out() const { return timed_out_; }

 private:
  std::optional<double> duration_;
  std::atomic<bool> timed_out_ = false;
  std::mutex mutex_;  ///< guards `pads_`
  std::vector<GstPad*> pads_;
};

}  // namespace mazesolve::command
