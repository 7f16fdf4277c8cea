// Warns of a `path-color` that was written without its alpha.
#pragma once

#include <gst/gst.h>

#include <cstdint>
#include <utility>

namespace mazesolve {

class PathColorCheck {
 public:
  /// Warns once, until the colour is visible again. Zero, and a controlled fade, are meant.
  void operator()(gpointer element, std::uint32_t argb) {
    constexpr std::uint32_t kRgb = 0xffffff;
    const bool lacks_alpha = argb != 0 && argb <= kRgb;
    if (std::exchange(lacked_alpha_, lacks_alpha) || !lacks_alpha) return;
    g_autoptr(GstControlBinding) fade =
        gst_object_get_control_binding(GST_OBJECT(element), "path-color");
    if (fade != nullptr) return;
    GST_ELEMENT_WARNING(element, LIBRARY, SETTINGS,
                        ("path-color is ARGB, so 0x%06x is transparent and draws nothing. For that "
                         "colour, give 0xff%06x.",
                         argb, argb),
                        (nullptr));
  }

 private:
  bool lacked_alpha_ = false;
};

}  // namespace mazesolve
