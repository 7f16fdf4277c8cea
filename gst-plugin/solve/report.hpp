// A result as the fields of a buffer's `GstMazeMeta` and of the `mazesolve` message.
#pragma once

#include <gst/gst.h>

#include "common/owned.hpp"
#include "mazesolve/result.hpp"

namespace mazesolve {

/// Call once, before any `attach_meta`.
void register_meta();

/// Gives the writable `buffer` its meta, in place of any that it had. Returns the meta's fields.
const GstStructure* attach_meta(GstBuffer* buffer, const GstSegment& segment, const Result& result);

/// A message from `source` with a meta's fields, less the scene.
GstMessage* new_message(GstElement* source, const GstStructure* fields);

/// The fields of the message for a single picture.
Owned<GstStructure> fields_of_picture(const Result& result);

}  // namespace mazesolve
