// A full-screen maze solver for a touch screen. See docs/kiosk.md.

#include <glib-unix.h>
#include <gtk/gtk.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "kiosk/kiosk.hpp"
#include "support/option_values.hpp"
#include "support/plugin.hpp"

namespace mazesolve {
namespace {

constexpr int kDefaultIdleSeconds = 90;  // time to try a maze by eye

/// Also opens the display.
KioskOptions parse_options(int argc, char** argv) {
  g_autofree gchar* device = nullptr;
  g_autofree gchar* size = nullptr;
  g_autofree gchar* snapshots = nullptr;
  gboolean simulate = FALSE;
  gboolean mirror = FALSE;
  int idle = kDefaultIdleSeconds;
  const GOptionEntry entries[] = {
      {"device", 0, 0, G_OPTION_ARG_FILENAME, &device,
       "A path or camera:N (default: the first found)", "CAMERA"},
      {"simulate", 0, 0, G_OPTION_ARG_NONE, &simulate, "Use a simulated camera", nullptr},
      {"size", 0, 0, G_OPTION_ARG_STRING, &size, "The camera's mode", "WxH"},
      {"mirror", 0, 0, G_OPTION_ARG_NONE, &mirror, "Swap left and right", nullptr},
      {"snapshots", 0, 0, G_OPTION_ARG_FILENAME, &snapshots,
       "Where snapshots go (default: the current folder)", "FOLDER"},
      {"idle", 0, 0, G_OPTION_ARG_INT, &idle, "Reset after this long without a touch (default 90)",
       "SECONDS"},
      {}};
  g_autoptr(GError) error = nullptr;
  if (!gtk_init_with_args(&argc, &argv, nullptr, entries, nullptr, &error)) {
    throw std::runtime_error(error != nullptr ? error->message : "there is no display");
  }
  if (argc > 1) throw std::runtime_error("it takes only options; see --help");
  if (idle < 1) throw std::runtime_error("--idle takes a positive number");

  KioskOptions options{
      .feed = {}, .snapshots = snapshots ? snapshots : ".", .idle = std::chrono::seconds(idle)};
  if (!simulate) options.feed.device = device ? device : "camera";
  if (size) options.feed.mode.size = parse_size("--size", size);
  options.feed.mirror = mirror;
  return options;
}

gboolean quit(gpointer /*unused*/) {
  gtk_main_quit();
  return G_SOURCE_CONTINUE;
}

}  // namespace
}  // namespace mazesolve

int main(int argc, char** argv) {
  try {
    const mazesolve::KioskOptions options = mazesolve::parse_options(argc, argv);
    mazesolve::start_gstreamer();
    mazesolve::Kiosk kiosk(options);
    for (const int signal : {SIGINT, SIGTERM}) g_unix_signal_add(signal, mazesolve::quit, nullptr);
    gtk_main();
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    g_printerr("mazesolve-kiosk: %s\n", error.what());
    return EXIT_FAILURE;
  }
}
