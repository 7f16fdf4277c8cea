# It has the file name of GStreamer's V4L2 plugin, which it hides wherever GST_PLUGIN_PATH finds it.
simulated_camera = shared_module('gstvideo4linux2', 'provider.cpp', 'v4l2src.cpp',
  dependencies: gst_dep)
simulated_camera_dir = meson.current_build_dir()
