#include "support/plugin.hpp"

#include <gst/gst.h>

#include <filesystem>

namespace mazesolve {

void load_own_plugin() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path program_dir = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const fs::path& dir : {program_dir / "../../gst-plugin", fs::path(PLUGIN_INSTALL_DIR)}) {
    const fs::path file = fs::canonical(dir / PLUGIN_FILE, ignored);
    if (file.empty()) continue;
    g_autoptr(GstPlugin) plugin = gst_plugin_load_file(file.c_str(), nullptr);
    if (plugin != nullptr) return;
  }
}

}  // namespace mazesolve
