#include "provider.hpp"

namespace {

using SimulatedDevice = GstDevice;
using SimulatedDeviceClass = GstDeviceClass;

G_DEFINE_TYPE(SimulatedDevice, simulated_device, GST_TYPE_DEVICE)

GstElement* create_element(GstDevice* device, const gchar* name) {
  g_autoptr(GstStructure) properties = gst_device_get_properties(device);
  return properties == nullptr ? gst_element_factory_make("v4l2src", name) : nullptr;
}

void simulated_device_init(SimulatedDevice* /*self*/) {}

void simulated_device_class_init(SimulatedDeviceClass* type) {
  type->create_element = create_element;
}

GList* append(GList* devices, const char* name, const char* path, GstCaps* modes) {
  g_autoptr(GstCaps) caps = modes;
  g_autoptr(GstStructure) properties =
      path ? gst_structure_new("camera", "device.path", G_TYPE_STRING, path, nullptr) : nullptr;
  return g_list_append(
      devices, gst_object_ref_sink(g_object_new(simulated_device_get_type(), "display-name", name,
                                                "device-class", "Video/Source", "caps", caps,
                                                "properties", properties, nullptr)));
}

GList* probe(GstDeviceProvider* /*provider*/) {
  g_autoptr(GstElement) camera = gst_element_factory_make("v4l2src", nullptr);
  if (gst_element_set_state(camera, GST_STATE_READY) == GST_STATE_CHANGE_FAILURE) return nullptr;
  GstCaps* modes = gst_pad_query_caps(GST_PAD(camera->srcpads->data), nullptr);
  gst_element_set_state(camera, GST_STATE_NULL);
  GList* devices =
      append(nullptr, "Infrared", "/dev/video2",
             gst_caps_from_string("video/x-raw, format=GRAY8, width=1280, height=720"));
  devices = append(devices, "Sensor", "/dev/video4", gst_caps_from_string("video/x-bayer"));
  return append(devices, "Simulated", nullptr, modes);
}

}  // namespace

using SimulatedProvider = GstDeviceProvider;
using SimulatedProviderClass = GstDeviceProviderClass;

G_DEFINE_TYPE(SimulatedProvider, simulated_provider, GST_TYPE_DEVICE_PROVIDER)

static void simulated_provider_init(SimulatedProvider* /*self*/) {}

static void simulated_provider_class_init(SimulatedProviderClass* type) {
  type->probe = probe;
  gst_device_provider_class_set_static_metadata(type, "Simulated cameras", "Source/Video",
                                                "Lists cameras in tests", "mazesolve");
}
