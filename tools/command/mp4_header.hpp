// Keeps qtdemux from dropping parts of an MP4 or QuickTime file.
//
// It misuses the movie's duration twice. It leaves out any track under a fifth as long, taking it
// for a preview picture even if it is sound. In GStreamer 1.22 it also compares the duration with
// times from before the edit list, so a file that was trimmed at its start loses as much at its
// end. With the duration unknown, it does neither.
//
// With no edit list, it ends a track at the track's duration, although B-frames put the last
// pictures later than that. Such tracks are left open-ended.
#pragma once

#include <gst/gst.h>

#include <atomic>

namespace mazesolve::command {

/// Hides the duration from `qtdemux`, and stores it in `duration`, which must outlive the demuxer.
void hide_movie_duration(GstElement* qtdemux, std::atomic<GstClockTime>& duration);

}  // namespace mazesolve::command
