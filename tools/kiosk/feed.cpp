#include "kiosk/feed.hpp"

#include <utility>

#include "common/scene_field.hpp"
#include "kiosk/touch.hpp"

namespace mazesolve {
namespace {

// Some cameras hang without an error. A sound one starts in far less than this.
constexpr int kHungSeconds = 10;
constexpr FrameSize kSimulatedSize{1280, 720};

/// 0 if no maze is in view.
guint maze_id_in(const GstStructure* result) {
  guint id = 0;
  if (gst_structure_has_field(result, "corners")) gst_structure_get_uint(result, "maze-id", &id);
  return id;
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

Feed::Feed(const FeedOptions& options, Listener listener)
    : listener_(std::move(listener)),
      pipeline_(GST_ELEMENT(gst_object_ref_sink(gst_pipeline_new(nullptr)))) {
  Chain chain(pipeline_.get());
  if (options.device) {
    add_camera(chain, *options.device, options.mode);
  } else {
    chain.add("mazetestsrc", {{"is-live", "true"}});
    chain.add_caps(caps_for({options.mode.size.value_or(kSimulatedSize), options.mode.fps}));
  }
  if (options.mirror) chain.add("videoflip", {{"video-direction", "horiz"}});
  solver_ = chain.add("mazesolve");
  chain.add("videoconvert");
  sink_ = chain.add("gtksink", {{"sync", "false"}});
  g_object_get(sink_, "widget", &widget_, nullptr);
  forward_touches(widget_, sink_);
  // The sink cannot place a click until it has a frame.
  gtk_widget_set_sensitive(widget_, FALSE);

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

void Feed::start() {
  check_camera();
  timer_ = g_timeout_add_seconds(
      1,
      [](gpointer self) -> gboolean {
        static_cast<Feed*>(self)->check_camera();
        return G_SOURCE_CONTINUE;
      },
      this);
}

void Feed::stop() {
  g_clear_handle_id(&timer_, g_source_remove);
  gst_element_set_state(pipeline_.get(), GST_STATE_NULL);
}

Owned<GstSample> Feed::last_frame() const {
  GstSample* frame = nullptr;
  g_object_get(sink_, "last-sample", &frame, nullptr);
  return Owned<GstSample>(frame);
}

GstPadProbeReturn Feed::before_solving(GstBuffer* /*frame*/) {
  silent_seconds_ = 0;
  drawn_for_ = heard_of_;
  return GST_PAD_PROBE_OK;
}

/// Until the listener has heard of a new maze, it is drawn on as the last one was, which may give
/// its solution away.
GstPadProbeReturn Feed::after_solving(GstBuffer* frame) const {
  const guint maze = maze_id_in(maze_fields(frame));
  return maze == 0 || maze == drawn_for_ ? GST_PAD_PROBE_OK : GST_PAD_PROBE_DROP;
}

void Feed::handle(GstMessage* message) {
  switch (GST_MESSAGE_TYPE(message)) {
    case GST_MESSAGE_ASYNC_DONE:  // the first frame has reached the screen
      last_cause_.clear();
      g_message("camera: ready");
      gtk_widget_set_sensitive(widget_, TRUE);
      listener_.on_camera(true);
      break;
    case GST_MESSAGE_ELEMENT:
      if (gst_message_has_name(message, "mazesolve")) {
        listener_.on_result(gst_message_get_structure(message));
        if (const guint maze = maze_id_in(gst_message_get_structure(message))) heard_of_ = maze;
      }
      break;
    case GST_MESSAGE_ERROR: {
      g_autoptr(GError) error = nullptr;
      gst_message_parse_error(message, &error, nullptr);
      lose_camera(error->message);
      break;
    }
    case GST_MESSAGE_EOS:
      lose_camera("the stream ended");
      break;
    default:
      break;
  }
}

void Feed::check_camera() {
  if (!playing_) {
    playing_ = true;
    silent_seconds_ = 0;
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);  // a failure comes on the bus
  } else if (++silent_seconds_ > kHungSeconds) {
    lose_camera("it sends no frames");
  }
}

void Feed::lose_camera(const std::string& cause) {
  // This also lets go of the device, so that it comes back under the same name.
  gst_element_set_state(pipeline_.get(), GST_STATE_NULL);
  playing_ = false;
  gtk_widget_set_sensitive(widget_, FALSE);
  if (std::exchange(last_cause_, cause) != cause) g_message("camera: %s", cause.c_str());
  listener_.on_camera(false);
}

}  // namespace mazesolve
