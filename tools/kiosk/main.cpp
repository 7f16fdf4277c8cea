// An exhibit for a touch screen. See docs/kiosk.md.

#include <glib-unix.h>
#include <gtk/gtk.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>

#include "kiosk/config.hpp"
#include "kiosk/kiosk.hpp"
#include "support/plugin.hpp"

namespace mazesolve::kiosk {
namespace {

constexpr int kUnset = G_MININT;

/// The key file with the options over it. Unset after `--check`.
std::optional<Config> configure(int argc, char** argv) {
  g_autofree gchar* file = nullptr;
  g_autofree gchar* device = nullptr;
  g_autofree gchar* size = nullptr;
  g_autofree gchar* snapshots = nullptr;
  gboolean check = FALSE;
  gboolean simulate = FALSE;
  gboolean mirror = FALSE;
  int idle = kUnset;
  const GOptionEntry entries[] = {
      {"config", 0, 0, G_OPTION_ARG_FILENAME, &file, "The key file (default: " KEY_FILE ")",
       "FILE"},
      {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Only look for mistakes in it", nullptr},
      {"device", 0, 0, G_OPTION_ARG_FILENAME, &device,
       "A path or camera:N (default: the first found)", "CAMERA"},
      {"simulate", 0, 0, G_OPTION_ARG_NONE, &simulate, "Use a simulated camera", nullptr},
      {"size", 0, 0, G_OPTION_ARG_STRING, &size, "The camera's mode", "WxH"},
      {"mirror", 0, 0, G_OPTION_ARG_NONE, &mirror, "Swap left and right", nullptr},
      {"snapshots", 0, 0, G_OPTION_ARG_FILENAME, &snapshots, "Let visitors save photos there",
       "FOLDER"},
      {"idle", 0, 0, G_OPTION_ARG_INT, &idle, "Reset after this long without a touch (default 90)",
       "SECONDS"},
      {}};
  g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
  g_option_context_add_main_entries(context, entries, nullptr);
  g_option_context_add_group(context, gtk_get_option_group(FALSE));
  g_autoptr(GError) error = nullptr;
  if (!g_option_context_parse(context, &argc, &argv, &error)) {
    throw std::runtime_error(error->message);
  }
  if (argc > 1) throw std::runtime_error("it takes only options; see --help");
  if (idle < 1 && idle != kUnset) throw std::runtime_error("--idle takes a positive number");

  start_gstreamer();
  Config config;
  if (file || check || std::filesystem::exists(KEY_FILE))
    config = read_config(file ? file : KEY_FILE);
  if (device) {
    config.camera.kind = CameraConfig::Kind::kInput;
    config.camera.input = CameraConfig().input;
    config.camera.input.name = device;
  }
  if (simulate) config.camera.kind = CameraConfig::Kind::kSimulated;
  if (size) config.camera.size = parse_size("--size", size);
  if (mirror) config.camera.mirror = true;
  if (snapshots) config.snapshots = snapshots;
  if (idle != kUnset) config.idle = idle;
  return check ? std::nullopt : std::optional(config);
}

gboolean quit(gpointer /*unused*/) {
  gtk_main_quit();
  return G_SOURCE_CONTINUE;
}

void run(const Config& config) {
  if (!gtk_init_check(nullptr, nullptr)) throw std::runtime_error("there is no display");
  Kiosk kiosk(config);
  for (const int signal : {SIGINT, SIGTERM}) g_unix_signal_add(signal, quit, nullptr);
  gtk_main();
}

}  // namespace
}  // namespace mazesolve::kiosk

int main(int argc, char** argv) {
  try {
    if (const auto config = mazesolve::kiosk::configure(argc, argv)) mazesolve::kiosk::run(*config);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    g_printerr("mazesolve-kiosk: %s\n", error.what());
    return EXIT_FAILURE;
  }
}
