// Lets a program run with no variables set, from the build folder or under any prefix.
#pragma once

namespace mazesolve {

/// Starts GStreamer and loads the plugin that was built or installed with this program. Where
/// there is none, as after the files were moved, GStreamer's usual search applies.
void start_gstreamer(bool needs_other_plugins = true);

}  // namespace mazesolve
