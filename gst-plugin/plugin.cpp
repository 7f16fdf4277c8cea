// Registers the elements of the `mazesolve` plugin.
#include <gst/gst.h>

#include "camera/element.hpp"
#include "solve/element.hpp"
#include "testsrc/element.hpp"

namespace {

gboolean plugin_init(GstPlugin* plugin) {
  return GST_ELEMENT_REGISTER(mazesolve, plugin) && GST_ELEMENT_REGISTER(mazetestsrc, plugin) &&
         GST_ELEMENT_REGISTER(mazecamerasrc, plugin);
}

}  // namespace

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, mazesolve,
                  "Finds, follows and solves mazes in video", plugin_init, PACKAGE_VERSION,
                  "MIT/X11", PACKAGE, "The mazesolve project")
