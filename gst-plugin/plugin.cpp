// Registers the elements of the `mazesolve` plugin.
#include <gst/gst.h>
#include <libintl.h>

#include <filesystem>

#include "camera/element.hpp"
#include "solve/element.hpp"
#include "testsrc/element.hpp"

namespace {

/// The programs load the plugin, and so find their texts too.
void bind_catalogues(GstPlugin* plugin) {
  namespace fs = std::filesystem;
  const char* file = gst_plugin_get_filename(plugin);
  std::error_code absent;
  const fs::path build_dir = fs::canonical(file ? file : "", absent).parent_path().parent_path();
  const bool installed = absent || !fs::exists(build_dir / "meson-info", absent);
  bindtextdomain(GETTEXT_PACKAGE, installed ? LOCALE_DIR : (build_dir / "po").c_str());
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

gboolean plugin_init(GstPlugin* plugin) {
  bind_catalogues(plugin);
  return GST_ELEMENT_REGISTER(mazesolve, plugin) && GST_ELEMENT_REGISTER(mazetestsrc, plugin) &&
         GST_ELEMENT_REGISTER(mazecamerasrc, plugin);
}

}  // namespace

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, mazesolve,
                  "Finds, follows and solves mazes in video", plugin_init, PACKAGE_VERSION,
                  "MIT/X11", PACKAGE, "The mazesolve project")
