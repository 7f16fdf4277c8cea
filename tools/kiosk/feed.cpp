#include "kiosk/feed.hpp"

#include <stdexcept>
#include <utility>

#include "command/bus_faults.hpp"
#include "common/scene_field.hpp"
#include "kiosk/touch.hpp"

namespace mazesolve::kiosk {
namespace {

// Some cameras hang without an error. A sound one starts in far less than this.
constexpr int kHungSeconds = 10;

Sight sight_in(const GstStructure* result) {
  Sight sight{.live = true, .state = gst_structure_get_string(result, "state")};
  if (sight.state != "searching") gst_structure_get_uint(result, "maze-id", &sight.maze);
  if (const char* trail = gst_structure_get_string(result, "trail-state")) {
    sight.trail_state = trail;
  }
  gst_structure_get_double(result, "trail-progress", &sight.trail_progress);
  return sight;
}

}  // namespace

template <auto Handler>
void Feed::watch_frames(const char* pad_name) {
  g_autoptr(GstPad) pad = gst_element_get_static_pad(solver_, pad_name);
  const auto call = [](GstPad*, GstPadProbeInfo* info, gpointer self) {
    return (static_cast<Feed*>(self)->*Handler)(GST_PAD_PROBE_INFO_BUFFER(info));
  };
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, call, this, nullptr);
}

Feed::Feed(const char* name)
    : name_(name), pipeline_(GST_ELEMENT(gst_object_ref_sink(gst_pipeline_new(nullptr)))) {
  Chain chain(pipeline_.get());
  solver_ = chain.add("mazesolve");
  chain.add("videoconvert");
  chain.add_caps(gst_caps_from_string("video/x-raw, format=BGRx"));
  // Unless it ignores alpha, it leaves the margins to the style sheet.
  sink_ =
      chain.add("gtksink", {{"ignore-alpha", "false"}, {"qos", "false"}, {"max-lateness", "-1"}});
  g_object_get(sink_, "widget", &widget_, nullptr);
  gtk_style_context_add_class(gtk_widget_get_style_context(widget_), "video");
  forward_touches(widget_, sink_);
  close_source();

  watch_frames<&Feed::before_solving>("sink");
  watch_frames<&Feed::after_solving>("src");
  bus_watch_ = gst_bus_add_watch(
      GST_ELEMENT_BUS(pipeline_.get()),
      [](GstBus*, GstMessage* message, gpointer self) -> gboolean {
        static_cast<Feed*>(self)->handle(message);
        return G_SOURCE_CONTINUE;
      },
      this);
}

Feed::~Feed() {
  stop();
  g_source_remove(bus_watch_);
  g_object_unref(widget_);
}

void Feed::play(Origin origin) {
  stop();
  origin_ = std::move(origin);
  g_object_set(sink_, "sync", gboolean{origin_.is_recording}, nullptr);
  open_source();
  timer_ = g_timeout_add_seconds(
      1,
      [](gpointer self) -> gboolean {
        static_cast<Feed*>(self)->check_source();
        return G_SOURCE_CONTINUE;
      },
      this);
}

void Feed::stop() {
  if (timer_ == 0) return;
  g_clear_handle_id(&timer_, g_source_remove);
  close_source();
}

Sight Feed::sight() const {
  const std::scoped_lock lock(mutex_);
  return sight_;
}

Owned<GstSample> Feed::last_frame() const {
  GstSample* frame = nullptr;
  g_object_get(sink_, "last-sample", &frame, nullptr);
  return Owned<GstSample>(frame);
}

GstPadProbeReturn Feed::before_solving(GstBuffer* /*frame*/) {
  solving_ = true;
  drawn_for_ = admitted_;
  return GST_PAD_PROBE_OK;
}

GstPadProbeReturn Feed::after_solving(GstBuffer* frame) {
  silent_seconds_ = 0;
  solving_ = false;
  const std::scoped_lock lock(mutex_);
  sight_ = sight_in(maze_fields(frame));
  return sight_.maze == 0 || sight_.maze == drawn_for_ ? GST_PAD_PROBE_OK : GST_PAD_PROBE_DROP;
}

void Feed::handle(GstMessage* message) {
  switch (GST_MESSAGE_TYPE(message)) {
    case GST_MESSAGE_ASYNC_DONE:  // the first frame has reached the screen
      if (!std::exchange(last_cause_, "").empty()) g_message("%s: back again", name_);
      gtk_widget_set_sensitive(widget_, TRUE);
      break;
    case GST_MESSAGE_WARNING:
      if (message->src != GST_OBJECT(solver_)) break;
      g_message("%s: %s", name_, command::cause_of(message).c_str());
      break;
    case GST_MESSAGE_ERROR:
      lose_source(command::cause_of(message));
      break;
    case GST_MESSAGE_EOS:
      if (origin_.is_recording && sight().live &&
          gst_element_seek_simple(pipeline_.get(), GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0)) {
        break;
      }
      lose_source("the stream ended");
      break;
    default:
      break;
  }
}

void Feed::check_source() {
  if (source_ == nullptr) {
    open_source();
  } else if (!solving_ && ++silent_seconds_ > kHungSeconds) {
    lose_source("it sends no frames");
  }
}

void Feed::open_source() {
  silent_seconds_ = 0;
  solving_ = false;
  source_ = gst_bin_new(nullptr);
  gst_bin_add(GST_BIN(pipeline_.get()), source_);
  try {
    Chain chain(source_);
    origin_.open(chain);
    gst_element_link(chain.tail(), solver_);
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);  // a failure comes on the bus
  } catch (const std::runtime_error& error) {
    lose_source(error.what());
  }
}

void Feed::close_source() {
  // This also lets go of a device, so that it comes back under the same name.
  gst_element_set_state(pipeline_.get(), GST_STATE_NULL);
  if (source_) gst_bin_remove(GST_BIN(pipeline_.get()), std::exchange(source_, nullptr));
  // The sink cannot place a click without a frame. The style sheet hides the last one.
  gtk_widget_set_sensitive(widget_, FALSE);
  admitted_ = 0;  // ids start again with the stream
  const std::scoped_lock lock(mutex_);
  sight_ = {};
}

void Feed::lose_source(const std::string& cause) {
  close_source();
  if (std::exchange(last_cause_, cause) != cause) g_message("%s: %s", name_, cause.c_str());
}

}  // namespace mazesolve::kiosk
