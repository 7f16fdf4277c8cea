// A bin, filled each time that it starts:
//
//     the camera's source -> capsfilter [-> jpegdec] -> videoconvert
#include "camera/element.hpp"

#include <string>

#include "common/cameras.hpp"
#include "common/jpeg.hpp"
#include "common/owned.hpp"
#include "common/property.hpp"

GST_DEBUG_CATEGORY_STATIC(gst_maze_camera_src_debug);
#define GST_CAT_DEFAULT gst_maze_camera_src_debug

struct GstMazeCameraSrc {
  GstBin parent;
  GstPad* pad;
  gchar* device;  ///< guarded by the object lock
};

struct GstMazeCameraSrcClass {
  GstBinClass parent;
};

G_DEFINE_TYPE(GstMazeCameraSrc, gst_maze_camera_src, GST_TYPE_BIN)
GST_ELEMENT_REGISTER_DEFINE(mazecamerasrc, "mazecamerasrc", GST_RANK_NONE,
                            gst_maze_camera_src_get_type())

namespace {

using mazesolve::Owned;

constexpr const char* kFirstCamera = "camera";

GstMazeCameraSrc* camera_of(gpointer object) {
  return static_cast<GstMazeCameraSrc*>(object);
}

std::string device_of(GstMazeCameraSrc* self) {
  GST_OBJECT_LOCK(self);
  const Owned<gchar> device(g_strdup(self->device != nullptr ? self->device : kFirstCamera));
  GST_OBJECT_UNLOCK(self);
  return device.get();
}

// Each of these posts an error when it gives null or false.

GstElement* add(GstMazeCameraSrc* self, const char* factory) {
  GstElement* element = gst_element_factory_make(factory, nullptr);
  if (element == nullptr) {
    GST_ELEMENT_ERROR(self, CORE, MISSING_PLUGIN,
                      ("GStreamer's %s element is not installed.", factory), (nullptr));
  } else {
    gst_bin_add(GST_BIN(self), element);
  }
  return element;
}

GstElement* add_by_path(GstMazeCameraSrc* self, const std::string& path, Owned<GstCaps>& modes) {
  GstElement* source = add(self, "v4l2src");
  if (source == nullptr) return nullptr;
  g_object_set(source, "device", path.c_str(), nullptr);
  if (gst_element_set_state(source, GST_STATE_READY) == GST_STATE_CHANGE_FAILURE) return nullptr;
  const Owned<GstPad> pad(gst_element_get_static_pad(source, "src"));
  modes.reset(gst_pad_query_caps(pad.get(), nullptr));
  return source;
}

/// The modes are the device's, as libcamerasrc does not tell them before it streams.
GstElement* add_by_id(GstMazeCameraSrc* self, const std::string& id, Owned<GstCaps>& modes) {
  for (mazesolve::Camera& camera : mazesolve::find_cameras()) {
    if (id != kFirstCamera && id != camera.id) continue;
    GstElement* source = gst_device_create_element(camera.device.get(), nullptr);
    if (source == nullptr) break;
    GST_INFO_OBJECT(self, "using %s", camera.name.c_str());
    gst_bin_add(GST_BIN(self), source);
    modes = std::move(camera.modes);
    return source;
  }
  GST_ELEMENT_ERROR(self, RESOURCE, NOT_FOUND, ("No such camera was found."), (nullptr));
  return nullptr;
}

bool append(GstMazeCameraSrc* self, GstElement*& tail, const char* factory) {
  GstElement* next = add(self, factory);
  if (next == nullptr) return false;
  if (gst_element_link(std::exchange(tail, next), next)) return true;
  GST_ELEMENT_ERROR(self, CORE, NEGOTIATION, ("The camera cannot feed %s.", factory), (nullptr));
  return false;
}

bool fill(GstMazeCameraSrc* self) {
  const std::string device = device_of(self);
  Owned<GstCaps> modes;
  GstElement* tail =
      (mazesolve::is_camera_id(device) ? add_by_id : add_by_path)(self, device, modes);
  if (tail == nullptr) return false;

  // The choice is not left to the source, as each version of v4l2src makes another.
  const Owned<GstCaps> wanted(gst_pad_peer_query_caps(self->pad, nullptr));
  const Owned<GstCaps> mode = mazesolve::choose_mode(modes.get(), wanted.get());
  if (!mode) {
    GST_ELEMENT_ERROR(self, CORE, NEGOTIATION,
                      ("The camera has no such size or frame rate, in raw video or MJPEG."),
                      ("it offers %" GST_PTR_FORMAT, modes.get()));
    return false;
  }
  GST_INFO_OBJECT(self, "chose %" GST_PTR_FORMAT, mode.get());
  if (!append(self, tail, "capsfilter")) return false;
  g_object_set(tail, "caps", mode.get(), nullptr);

  if (gst_structure_has_name(gst_caps_get_structure(mode.get(), 0), "image/jpeg")) {
    mazesolve::drop_cut_jpeg_frames(GST_PAD(tail->srcpads->data));
    // By name: decodebin prefers a Raspberry Pi's v4l2jpegdec, which fails on some webcams.
    if (!append(self, tail, "jpegdec")) return false;
  }
  return append(self, tail, "videoconvert") &&
         gst_ghost_pad_set_target(GST_GHOST_PAD(self->pad), GST_PAD(tail->srcpads->data));
}

void empty(GstMazeCameraSrc* self) {
  gst_ghost_pad_set_target(GST_GHOST_PAD(self->pad), nullptr);
  while (GST_BIN_CHILDREN(self) != nullptr) {
    auto* child = GST_ELEMENT(GST_BIN_CHILDREN(self)->data);
    gst_element_set_state(child, GST_STATE_NULL);
    gst_bin_remove(GST_BIN(self), child);
  }
}

GstStateChangeReturn gst_maze_camera_src_change_state(GstElement* element, GstStateChange change) {
  GstMazeCameraSrc* self = camera_of(element);
  const bool starting = change == GST_STATE_CHANGE_READY_TO_PAUSED;
  GstStateChangeReturn result = GST_STATE_CHANGE_FAILURE;
  if (!starting || fill(self)) {
    result = GST_ELEMENT_CLASS(gst_maze_camera_src_parent_class)->change_state(element, change);
  }
  if (starting ? result == GST_STATE_CHANGE_FAILURE
               : GST_STATE_TRANSITION_NEXT(change) <= GST_STATE_READY) {
    empty(self);
  }
  return result;
}

/// v4l2src reports a camera that is unplugged, or will not start, as a want of space or memory.
void gst_maze_camera_src_handle_message(GstBin* bin, GstMessage* message) {
  g_autoptr(GError) error = nullptr;
  g_autofree gchar* debug = nullptr;
  if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error(message, &error, &debug);
  }
  if (g_error_matches(error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT) ||
      (debug != nullptr && g_str_has_suffix(debug, "Buffer pool activation failed"))) {
    gst_message_unref(message);
    GST_ELEMENT_ERROR(bin, RESOURCE, READ,
                      ("The camera gives no frames: it is unplugged, in use or faulty."),
                      ("its source says: %s", error->message));
    return;
  }
  GST_BIN_CLASS(gst_maze_camera_src_parent_class)->handle_message(bin, message);
}

void gst_maze_camera_src_set_property(GObject* object, guint, const GValue* value, GParamSpec*) {
  GstMazeCameraSrc* self = camera_of(object);
  GST_OBJECT_LOCK(self);
  g_free(std::exchange(self->device, g_value_dup_string(value)));
  GST_OBJECT_UNLOCK(self);
}

void gst_maze_camera_src_get_property(GObject* object, guint, GValue* value, GParamSpec*) {
  g_value_set_string(value, device_of(camera_of(object)).c_str());
}

void gst_maze_camera_src_finalize(GObject* object) {
  g_free(camera_of(object)->device);
  G_OBJECT_CLASS(gst_maze_camera_src_parent_class)->finalize(object);
}

}  // namespace

static void gst_maze_camera_src_class_init(GstMazeCameraSrcClass* klass) {
  GST_DEBUG_CATEGORY_INIT(gst_maze_camera_src_debug, "mazecamerasrc", 0, "camera for mazes");

  GObjectClass* object = G_OBJECT_CLASS(klass);
  object->finalize = gst_maze_camera_src_finalize;
  object->set_property = gst_maze_camera_src_set_property;
  object->get_property = gst_maze_camera_src_get_property;
  g_object_class_install_property(
      object, 1,
      g_param_spec_string("device", "Device",
                          "A V4L2 device's path; camera for the first that is found, colour before "
                          "grey; or camera:N for another",
                          kFirstCamera, mazesolve::kFixedOnceStarted));

  GstElementClass* element = GST_ELEMENT_CLASS(klass);
  element->change_state = gst_maze_camera_src_change_state;
  gst_element_class_set_static_metadata(element, "Camera for mazes", "Source/Video",
                                        "Finds a camera, chooses its mode and decodes its frames",
                                        "The mazesolve maintainers");
  const Owned<GstCaps> raw(gst_caps_new_empty_simple("video/x-raw"));
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, raw.get()));

  GST_BIN_CLASS(klass)->handle_message = gst_maze_camera_src_handle_message;
}

static void gst_maze_camera_src_init(GstMazeCameraSrc* self) {
  self->pad = gst_ghost_pad_new_no_target_from_template(
      "src", gst_element_get_pad_template(GST_ELEMENT(self), "src"));
  gst_element_add_pad(GST_ELEMENT(self), self->pad);
  // It is a source even while it is empty.
  gst_bin_set_suppressed_flags(GST_BIN(self), GST_ELEMENT_FLAG_SOURCE);
  GST_OBJECT_FLAG_SET(self, GST_ELEMENT_FLAG_SOURCE);
}
