// Sets the element's properties from the text that the user gave.
#pragma once

#include <gst/gst.h>

#include <string>

#include "command/options.hpp"

namespace mazesolve::command {

/// Blames `subject` for a property that `element` lacks, or a value that it does not take.
void set_property(GstElement* element, const std::string& name, const std::string& text,
                  const std::string& subject);

/// Those of the command line.
void set_properties(GstElement* element, const Options& options);

}  // namespace mazesolve::command
