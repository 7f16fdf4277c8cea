// The `mazecamerasrc` element. docs/element.md is its reference.
#pragma once

#include <gst/gst.h>

GST_ELEMENT_REGISTER_DECLARE(mazecamerasrc);
