// A stand-in for v4l2src, so that programs and launch lines run unchanged and no device is opened.
//
// The file that $SIMULATED_CAMERA names says what is plugged in: "raw", "mjpeg", "cut-mjpeg" (every
// third frame is cut in its header) or "busy", then any NAME=VALUE properties of mazetestsrc. It is
// read for every frame, and without it the camera is unplugged.

#include <gst/gst.h>

#include "provider.hpp"

namespace {

constexpr const char* kModes =
    "video/x-raw, width=640, height=480; video/x-raw, width=1280, height=720;"
    "video/x-raw, width=1920, height=1080";
constexpr const char* kJpegModes =
    "image/jpeg, width=640, height=480; image/jpeg, width=1280, height=720; image/jpeg, "
    "width=1920, height=1080";
constexpr const char* kJpegFormat = "image/jpeg, framerate={30/1, 15/1}";
constexpr const char* kRawFormat = "video/x-raw, format=YUY2, framerate={30/1, 15/1}";

struct SimulatedCamera {
  GstBin parent;
  GstPad* pad;
  GstElement* scene;  ///< null until the device is first opened
  gchar* device;
  int num_buffers;
  int frames;
};

struct SimulatedCameraClass {
  GstBinClass parent;
};

enum { PROP_DEVICE = 1, PROP_NUM_BUFFERS };

G_DEFINE_TYPE(SimulatedCamera, simulated_camera, GST_TYPE_BIN)

SimulatedCamera* camera_of(gpointer object) {
  return static_cast<SimulatedCamera*>(object);
}

/// The words of the file. Null, with an error posted, if the camera cannot be used.
GStrv read_description(SimulatedCamera* self) {
  const char* file = g_getenv("SIMULATED_CAMERA");
  g_autofree gchar* text = nullptr;
  if (file == nullptr || !g_file_get_contents(file, &text, nullptr, nullptr)) {
    if (GST_STATE(self) == GST_STATE_PLAYING) {
      GST_ELEMENT_ERROR(self, RESOURCE, NO_SPACE_LEFT, ("Failed to allocate a buffer"), (nullptr));
    } else {
      GST_ELEMENT_ERROR(self, RESOURCE, NOT_FOUND, ("Cannot identify device '%s'.", self->device),
                        (nullptr));
    }
    return nullptr;
  }
  if (g_str_has_prefix(text, "busy")) {
    GST_ELEMENT_ERROR(self, RESOURCE, BUSY, ("Device '%s' is busy", self->device), (nullptr));
    return nullptr;
  }
  return g_strsplit(g_strstrip(text), " ", -1);
}

void set_scene(SimulatedCamera* self, GStrv words) {
  for (GStrv word = words + 1; *word != nullptr; ++word) {
    g_auto(GStrv) setting = g_strsplit(*word, "=", 2);
    gst_util_set_object_arg(G_OBJECT(self->scene), setting[0], setting[1]);
  }
}

GstPadProbeReturn on_frame(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer camera) {
  g_auto(GStrv) words = read_description(camera_of(camera));
  if (words != nullptr) {
    set_scene(camera_of(camera), words);
    const int frame = camera_of(camera)->frames++;
    if (g_str_equal(words[0], "cut-mjpeg") && frame % 3 == 1) {
      info->data = gst_buffer_make_writable(GST_PAD_PROBE_INFO_BUFFER(info));
      gst_buffer_set_size(GST_PAD_PROBE_INFO_BUFFER(info), 4 + frame % 15 / 3 * 100);
    }
    return GST_PAD_PROBE_OK;
  }
  gst_buffer_unref(GST_PAD_PROBE_INFO_BUFFER(info));
  GST_PAD_PROBE_INFO_FLOW_RETURN(info) = GST_FLOW_ERROR;
  return GST_PAD_PROBE_HANDLED;
}

bool open_device(SimulatedCamera* self) {
  g_auto(GStrv) words = read_description(self);
  if (words == nullptr) return false;
  if (self->scene == nullptr) {
    g_autofree gchar* encoder = g_strdup_printf(
        R"(! jpegenc ! capsfilter caps="%s" ! capsfilter caps="%s")", kJpegModes, kJpegFormat);
    g_autofree gchar* line = g_strdup_printf(
        "mazetestsrc name=scene is-live=true scene=tripod ! capsfilter caps=\"%s\" ! "
        "capsfilter caps=\"%s\" %s",
        kModes, kRawFormat, g_str_has_suffix(words[0], "mjpeg") ? encoder : "");
    GstElement* inside = gst_parse_bin_from_description(line, TRUE, nullptr);
    gst_bin_add(GST_BIN(self), inside);
    g_autoptr(GstElement) scene = gst_bin_get_by_name(GST_BIN(inside), "scene");
    self->scene = scene;
    g_autoptr(GstPad) output = gst_element_get_static_pad(inside, "src");
    gst_ghost_pad_set_target(GST_GHOST_PAD(self->pad), output);
    gst_pad_add_probe(output, GST_PAD_PROBE_TYPE_BUFFER, on_frame, self, nullptr);
  }
  g_object_set(self->scene, "num-buffers", self->num_buffers, nullptr);
  set_scene(self, words);
  return true;
}

GstStateChangeReturn change_state(GstElement* element, GstStateChange change) {
  if (change == GST_STATE_CHANGE_NULL_TO_READY && !open_device(camera_of(element))) {
    return GST_STATE_CHANGE_FAILURE;
  }
  return GST_ELEMENT_CLASS(simulated_camera_parent_class)->change_state(element, change);
}

void set_property(GObject* object, guint id, const GValue* value, GParamSpec* /*spec*/) {
  SimulatedCamera* self = camera_of(object);
  if (id == PROP_NUM_BUFFERS) {
    self->num_buffers = g_value_get_int(value);
  } else {
    g_free(self->device);
    self->device = g_value_dup_string(value);
  }
}

void finalize(GObject* object) {
  g_free(camera_of(object)->device);
  G_OBJECT_CLASS(simulated_camera_parent_class)->finalize(object);
}

void simulated_camera_init(SimulatedCamera* self) {
  self->pad = gst_ghost_pad_new_no_target("src", GST_PAD_SRC);
  gst_element_add_pad(GST_ELEMENT(self), self->pad);
}

void simulated_camera_class_init(SimulatedCameraClass* type) {
  GObjectClass* object = G_OBJECT_CLASS(type);
  object->set_property = set_property;
  object->finalize = finalize;
  const auto flags = static_cast<GParamFlags>(G_PARAM_WRITABLE | G_PARAM_CONSTRUCT);
  g_object_class_install_property(
      object, PROP_DEVICE, g_param_spec_string("device", "Device", "Named", "/dev/video0", flags));
  g_object_class_install_property(
      object, PROP_NUM_BUFFERS,
      g_param_spec_int("num-buffers", "Buffers", "Frames to give", -1, G_MAXINT, -1, flags));
  GST_ELEMENT_CLASS(type)->change_state = change_state;
  gst_element_class_set_static_metadata(GST_ELEMENT_CLASS(type), "Simulated camera", "Source/Video",
                                        "Stands in for v4l2src in tests", "mazesolve");
}

gboolean register_camera(GstPlugin* plugin) {
  return gst_element_register(plugin, "v4l2src", GST_RANK_NONE, simulated_camera_get_type()) &&
         gst_device_provider_register(plugin, "v4l2deviceprovider", GST_RANK_PRIMARY,
                                      simulated_provider_get_type());
}

}  // namespace

#define PACKAGE "mazesolve"
GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, video4linux2, "A simulated camera",
                  register_camera, "1", "MIT/X11", PACKAGE, PACKAGE)
