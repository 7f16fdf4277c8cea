// Where exceptions stop: one that unwinds into GStreamer's C code aborts the host process.
#pragma once

#include <gst/gst.h>

#include <exception>

namespace mazesolve {

/// Runs `work`. If it throws, posts an error from `element` and returns false.
template <typename Work>
bool guarded(gpointer element, Work&& work) noexcept {
  const auto post = [element](const char* cause) {
    gst_element_message_full(GST_ELEMENT(element), GST_MESSAGE_ERROR, GST_LIBRARY_ERROR,
                             GST_LIBRARY_ERROR_FAILED,
                             g_strdup_printf("Could not process the video: %s", cause), nullptr,
                             __FILE__, GST_FUNCTION, __LINE__);
  };
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    post(error.what());
  } catch (...) {
    post("unknown exception");
  }
  return false;
}

}  // namespace mazesolve
