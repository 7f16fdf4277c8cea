// Sets the element's properties from the text that the user gave.
#pragma once

#include <gst/gst.h>

#include <string>

namespace mazesolve::command {

/// Blames `subject` for a property that `element` lacks, or a value that it does not take.
void set_property(GstElement* element, const std::string& name, const std::string& text,
                  const std::string& subject);

}  // namespace mazesolve::command
