#include "command/window.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <utility>

#include "command/fault.hpp"
#include "command/report.hpp"
#include "support/chain.hpp"

// Last, as its macros take common words.
#include <X11/Xlib.h>

namespace mazesolve::command {
namespace {

// A photo of many megapixels is shown at a size that fits a laptop's screen.
constexpr const char* kWindowSizes =
    "video/x-raw, width=[1,1920], height=[1,1080], pixel-aspect-ratio=1/1";

std::atomic<bool> lost = false;

/// Xlib ends the process if this returns, so the window's thread stays here.
int on_broken_connection(Display* /*display*/) {
  if (gettid() == getpid()) {  // the main thread uses the display only before the first frame
    complain("window: the display has gone");
    std::_Exit(kFault);
  }
  lost = true;
  for (;;) pause();
}

/// Xlib's own handler ends the process.
int on_refused_request(Display* /*display*/, XErrorEvent* error) {
  if (error->error_code == BadWindow || error->error_code == BadDrawable) lost = true;
  return 0;
}

/// The recording would wait with such a query until the window's thread had answered it.
GstPadProbeReturn refuse_serialized(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer /*unused*/) {
  const GstQueryType type = GST_QUERY_TYPE(GST_PAD_PROBE_INFO_QUERY(info));
  const bool serialized = (gst_query_type_get_flags(type) & GST_QUERY_TYPE_SERIALIZED) != 0;
  return serialized ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;
}

}  // namespace

Window::Window(GstElement* pipeline, GstElement* video)
    : bin_(Chain(pipeline).add(gst_bin_new("window"))) {
  XSetIOErrorHandler(on_broken_connection);
  XSetErrorHandler(on_refused_request);
  // autovideosink would try this one when the display does not answer, and it crashes.
  rule_out("dfbvideosink");
  Chain chain(bin_, video);
  queue_ = chain.add("queue",
                     {{"max-size-buffers", "2"}, {"max-size-bytes", "0"}, {"max-size-time", "0"}});
  chain.add("videoconvertscale");
  chain.add_caps(gst_caps_from_string(kWindowSizes));
  sink_ = chain.add("autovideosink");
  g_autoptr(GstPad) entry = gst_element_get_static_pad(queue_, "sink");
  gst_pad_add_probe(entry, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, refuse_serialized, nullptr,
                    nullptr);
}

void Window::make_preview() {
  if (std::exchange(is_preview_, true)) return;
  gst_util_set_object_arg(G_OBJECT(queue_), "leaky", "downstream");
  g_object_set(sink_, "sync", FALSE, nullptr);
}

bool Window::is_lost() {
  return lost;
}

void Window::detach() {
  GstObject* pipeline = GST_OBJECT_PARENT(bin_);
  if (pipeline == nullptr) return;
  gst_bin_remove(GST_BIN(pipeline), GST_ELEMENT(gst_object_ref(bin_)));
  g_object_set(queue_, "max-size-buffers", 0, nullptr);  // frees a frame that waits for room
}

}  // namespace mazesolve::command
