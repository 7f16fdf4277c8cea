// GStreamer's times as users give them.
#pragma once

#include <gst/gst.h>

namespace mazesolve::command {

inline double seconds_of(GstClockTime time) {
  return static_cast<double>(time) / GST_SECOND;
}

}  // namespace mazesolve::command
