// Carries faults from streaming threads to the bus, and puts the bus's errors into plain words.
#pragma once

#include <gst/gst.h>

#include <stdexcept>
#include <string>

namespace mazesolve::command {

void post_fault(GstElement* element, const std::string& cause);

/// Runs `action` where no exception may pass. A failure is posted, and gives false.
template <typename Action>
bool reporting_to(GstElement* element, Action action) {
  try {
    action();
    return true;
  } catch (const std::runtime_error& error) {
    post_fault(element, error.what());
    return false;
  }
}

/// What an error or a warning says.
std::string cause_of(GstMessage* message);

/// Why the error's sender stopped streaming; GST_FLOW_OK if that is not what it is about.
GstFlowReturn flow_of(GstMessage* error);

}  // namespace mazesolve::command
