// What the elements inside uridecodebin need, to work with a network camera.
#pragma once

#include <gst/gst.h>

namespace mazesolve::command {

/// Has `rtspsrc` ask only for pictures and sound, and not for a track such as ONVIF's metadata.
void select_media_tracks(GstElement* rtspsrc);

/// Has `multipartdemux` pass MJPEG frames on at once, timed by their arrival.
void stream_as_it_arrives(GstElement* multipartdemux);

}  // namespace mazesolve::command
