// Encodes video and sound into a file that browsers play.
#pragma once

#include <gst/gst.h>

#include <string>

#include "support/chain.hpp"

namespace mazesolve::command {

struct Container {
  const char* muxer;
  void (*add_video_encoder)(Chain&);
  const char* audio_encoder;
  bool needs_fragments;  ///< to play if it is never finished
};

/// By a file name's ending, such as ".mp4"; null if it is not a video's.
const Container* container_for(const std::string& ending);

/// A bin in `pipeline`. A `live` recording cannot be made again, so it plays wherever it is cut.
/// Throws std::runtime_error if an element is missing.
class Recorder {
 public:
  Recorder(GstElement* pipeline, GstElement* video, const Container& container,
           const std::string& path, bool live);

  /// Adds a track, from any thread, and returns the pad that takes its raw audio. Returns null if
  /// the file has begun without it.
  GstPad* add_sound(GstPad* decoded);

  [[nodiscard]] GstElement* bin() const { return bin_; }

 private:
  static GstPadProbeReturn inspect(GstPad* pad, GstPadProbeInfo* info, gpointer recorder);
  /// Pads the frames that `pad` gives. After `fix_size`, those of any other size are scaled.
  void fit_frames(GstPad* pad, bool fix_size);

  const Container& container_;
  GstElement* bin_;
  GstElement* padding_ = nullptr;
  GstElement* format_ = nullptr;
  GstElement* muxer_ = nullptr;
  bool size_is_fixed_ = false;
};

}  // namespace mazesolve::command
