// Follows the results that the frames carry.
#pragma once

#include <gst/app/gstappsink.h>

#include <memory>
#include <mutex>
#include <string>

#include "common/owned.hpp"
#include "mazesolve/result.hpp"
#include "support/chain.hpp"

namespace mazesolve::command {

struct Tally {
  long frames = 0;
  long solved = 0;                     ///< of those
  double seconds = 0;                  ///< the last frame's stream time
  std::string state;                   ///< the last frame's
  std::string hint;                    ///< the last one given
  std::shared_ptr<const Scene> scene;  ///< of the last frame whose maze was not in doubt
};

/// A sink behind `mazesolve`. It may be asked from any thread.
class Observer {
 public:
  /// Ends `chain`. It holds on to a frame only if `keep_frame`.
  Observer(Chain chain, bool keep_frame);

  [[nodiscard]] Tally tally() const;
  /// The first solved frame, or else the last.
  [[nodiscard]] Owned<GstSample> take_frame();

 private:
  static GstFlowReturn on_frame(GstAppSink* sink, gpointer observer);

  bool keep_frame_;
  mutable std::mutex mutex_;  ///< guards the rest
  Tally tally_;
  Owned<GstSample> frame_;
};

}  // namespace mazesolve::command
