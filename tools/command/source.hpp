// The head of the pipeline: any input, as upright raw video of the size and rate asked for.
#pragma once

#include <gst/gst.h>

#include <atomic>
#include <functional>
#include <optional>

#include "command/input.hpp"
#include "command/options.hpp"
#include "support/chain.hpp"

namespace mazesolve::command {

/// A fault found while playing is posted on the bus; one found at once is thrown.
class Source {
 public:
  /// Called on a streaming thread with each pad of raw audio.
  using SoundHandler = std::function<void(GstPad*)>;

  /// Starts `chain`. A picture is repeated as video if `moving`, and is otherwise a single frame.
  /// Sound is decoded only if there is a handler.
  Source(Chain& chain, const Input& input, const Options& options, bool moving,
         SoundHandler on_sound);

  /// In seconds, if the input says.
  [[nodiscard]] std::optional<double> length() const;
  /// Whether a video that has ended did so well before the length that it declares.
  [[nodiscard]] bool ended_early() const;
  /// Whether a demuxer has stopped without finding a track. It says why in an error, but decodebin
  /// discards one that comes while it is still plugging that demuxer in.
  [[nodiscard]] bool has_given_up() const;
  /// Whether it has turned out to be a camera that GStreamer does not know to be live.
  [[nodiscard]] bool sets_own_pace() const { return sets_own_pace_; }

 private:
  void add_decoder(Chain& chain, const Input& input);
  static void on_element(GstBin* decoder, GstBin* parent, GstElement* element, Source* self);
  static gboolean should_decode(GstElement* decoder, GstPad* pad, GstCaps* caps, Source* self);
  static void on_pad(GstElement* decoder, GstPad* pad, Source* self);
  static void on_no_more_pads(GstElement* decoder, Source* self);
  static GstPadProbeReturn note_time(GstPad* pad, GstPadProbeInfo* info, gpointer source);

  SoundHandler on_sound_;
  GstElement* decoder_ = nullptr;
  GstPad* video_entry_ = nullptr;  ///< where a decoder's picture goes
  std::atomic<bool> sets_own_pace_ = false;
  std::atomic<GstClockTime> reached_{0};         ///< the latest timestamp of any track
  std::atomic<GstClockTime> movie_duration_{0};  ///< of an MP4, whose demuxer is not told
};

}  // namespace mazesolve::command
