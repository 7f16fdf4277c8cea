// Lets a program run with no variables set, from the build folder or under any prefix.
#pragma once

namespace mazesolve {

/// Loads the plugin that was built or installed with this program. Call it after `gst_init`.
/// Where there is none, GStreamer's usual search applies.
void load_own_plugin();

}  // namespace mazesolve
