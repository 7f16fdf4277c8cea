// One run of the pipeline:
//
//     source -> mazesolve -> tee -> window
//                                -> recorder
//                                -> observer
#pragma once

#include <gst/gst.h>

#include <chrono>
#include <optional>

#include "command/fault.hpp"
#include "command/gates.hpp"
#include "command/map_files.hpp"
#include "command/observer.hpp"
#include "command/options.hpp"
#include "command/output_file.hpp"
#include "command/plan.hpp"
#include "command/recorder.hpp"
#include "command/report.hpp"
#include "command/source.hpp"
#include "command/storyboard.hpp"
#include "command/window.hpp"
#include "common/owned.hpp"

namespace mazesolve::command {

/// For a slow encoder to empty its queue.
inline constexpr std::chrono::seconds kStopPatience{30};

/// Every failure is thrown as a `Fault`.
class Job {
 public:
  Job(const Options& options, const Plan& plan);
  ~Job();

  /// Plays until the input ends, the window closes or `interrupted` is set; then saves the output.
  Tally run(const Interruption& interrupted);

 private:
  void add_solver(Chain& chain);
  void add_sound(GstPad* decoded);

  /// In seconds, if it is known.
  [[nodiscard]] std::optional<double> length() const;
  void handle(GstMessage* message);
  void handle_error(GstMessage* error);
  /// Ends the run, as soon as the recording is complete.
  void stop();
  /// The same, because the user will not wait for the input's end.
  void interrupt();
  void fail(const Fault& fault);
  void shut_down();
  void save(const Tally& tally);
  void save_map(const Tally& tally);

  const Options& options_;
  const Plan& plan_;
  std::optional<int> page_;  ///< if the input is a picture
  std::optional<OutputFile> output_;
  std::optional<MapFiles> map_;
  Owned<GstElement> pipeline_;
  GstElement* solver_ = nullptr;
  std::optional<Window> window_;
  Gates gates_;
  std::optional<Storyboard> storyboard_;
  std::optional<Source> source_;
  std::optional<Observer> observer_;
  std::optional<Recorder> recorder_;
  Progress progress_;

  std::optional<std::chrono::steady_clock::time_point> stop_deadline_;  ///< set while stopping
  bool done_ = false;
  bool stopped_ = false;  ///< before the input's end
  bool interrupted_ = false;
  bool recording_complete_ = false;
  std::optional<Fault> fault_;  ///< the first; later ones follow from it
};

}  // namespace mazesolve::command
