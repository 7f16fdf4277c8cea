#include "support/plugin.hpp"

#include <gst/gst.h>

#include <filesystem>

namespace mazesolve {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none.
fs::path own_plugin() {
  std::error_code absent;
  const fs::path program_dir = fs::read_symlink("/proc/self/exe", absent).parent_path();
  const fs::path build_dir = program_dir / "../..";
  const bool installed = !fs::exists(build_dir / "meson-info", absent);
  return fs::canonical((installed ? PLUGIN_INSTALL_DIR : build_dir / "gst-plugin") / PLUGIN_FILE,
                       absent);
}

}  // namespace

void start_gstreamer(bool needs_other_plugins) {
  const fs::path file = own_plugin();
  // The list of installed plugins takes about as long to read as a small picture does to solve,
  // and far longer to make the first time.
  if (!file.empty() && !needs_other_plugins) g_setenv("GST_REGISTRY_DISABLE", "yes", TRUE);
  gst_init(nullptr, nullptr);
  if (file.empty()) return;
  if (GstPlugin* plugin = gst_plugin_load_file(file.c_str(), nullptr)) gst_object_unref(plugin);
}

}  // namespace mazesolve
