#include "command/bus_faults.hpp"

#include <cerrno>
#include <cstring>

namespace mazesolve::command {
namespace {

bool is_from_demuxer(GstMessage* message) {
  const char* kind =
      gst_element_get_metadata(GST_ELEMENT(message->src), GST_ELEMENT_METADATA_KLASS);
  return kind != nullptr && std::strstr(kind, "Demux") != nullptr;
}

}  // namespace

void post_fault(GstElement* element, const std::string& cause) {
  g_autoptr(GError) error =
      g_error_new_literal(GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, cause.c_str());
  gst_element_post_message(element, gst_message_new_error(GST_OBJECT(element), error, nullptr));
}

std::string cause_of(GstMessage* message) {
  g_autoptr(GError) error = nullptr;
  g_autofree gchar* debug = nullptr;
  const bool is_error = GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR;
  (is_error ? gst_message_parse_error : gst_message_parse_warning)(message, &error, &debug);
  if (g_error_matches(error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT) &&
      GST_OBJECT_FLAG_IS_SET(message->src, GST_ELEMENT_FLAG_SINK)) {
    return g_strerror(ENOSPC);
  }
  if (g_error_matches(error, GST_STREAM_ERROR, GST_STREAM_ERROR_TYPE_NOT_FOUND)) {
    return "it is damaged, or is not a picture or a video";
  }
  std::string cause = error->message;
  if (error->domain == GST_STREAM_ERROR && is_from_demuxer(message)) {
    return "the video is damaged: " + cause;
  }
  // The system's own reason, such as "Permission denied", is the last line of the debug text.
  const char* reason = debug != nullptr ? std::strrchr(debug, '\n') : nullptr;
  if (error->domain == GST_RESOURCE_ERROR && reason != nullptr) {
    cause += std::string(" (") + (reason + 1) + ")";
  }
  return cause;
}

GstFlowReturn flow_of(GstMessage* error) {
  const GstStructure* details = nullptr;
  gst_message_parse_error_details(error, &details);
  int flow = GST_FLOW_OK;
  if (details != nullptr) gst_structure_get_int(details, "flow-return", &flow);
  return static_cast<GstFlowReturn>(flow);
}

}  // namespace mazesolve::command
