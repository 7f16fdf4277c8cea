// The `mazetestsrc` element. docs/mazetestsrc.md is its reference.
#pragma once

#include <gst/gst.h>

GST_ELEMENT_REGISTER_DECLARE(mazetestsrc);
