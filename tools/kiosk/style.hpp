// The kiosk's looks: its style sheets, icons and logo.
#pragma once

#include <gtk/gtk.h>

#include <filesystem>

namespace mazesolve::kiosk {

// Both need no display, and throw std::runtime_error with the cause.
void check_style(const std::filesystem::path& file);
void check_logo(const std::filesystem::path& file);

/// The kiosk's own style sheet, and over it `file` unless that is empty.
void apply_style(const std::filesystem::path& file);
/// Sets the pixels in the style sheets' `em`.
void set_text_size(int pixels);

void set_class(GtkWidget* widget, const char* name, bool on = true);

/// One of icons/, in the size and the text colour that the style sheet gives it.
GtkWidget* new_icon(const char* name);
/// The picture in `file`, or the kiosk's own if that is empty, fitted to the widget.
GtkWidget* new_logo(const std::filesystem::path& file);

}  // namespace mazesolve::kiosk
