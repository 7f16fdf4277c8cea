// A stand-in for GStreamer's lists of cameras.
#pragma once

#include <gst/gst.h>

/// While the simulated camera is plugged in, the provider lists an infrared camera that cannot be
/// opened, a raw sensor with no usable mode, and then the simulated one. As with libcamera's, that
/// has no path.
GType simulated_provider_get_type();
