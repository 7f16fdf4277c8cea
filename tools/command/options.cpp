#include "command/options.hpp"

#include <glib.h>

#include <stdexcept>

namespace mazesolve::command {
namespace {

constexpr double kLeastAmount = 0.001;      // of seconds, or of frames a second
constexpr int kMaxFps = 1000;               // a Matroska file counts time in milliseconds
constexpr int kMaxSeconds = 1'000'000'000;  // its nanoseconds still fit GStreamer's clock

constexpr const char* kSummary =
    "Solves the maze in a picture, a video, a URI or a camera.\n"
    "A camera is 'camera' for the first that is found, 'camera:N', or a path such as /dev/video0.";
constexpr const char* kExamples =
    "Examples:\n"
    "  mazesolve photo.jpg -o solved.png\n"
    "  mazesolve camera -o recording.mkv\n"
    "  mazesolve clip.mp4 --json --set maze-size='<160,160>'\n"
    "  mazesolve --print maze.pdf\n"
    "\n"
    "'gst-inspect-1.0 mazesolve' lists the properties for --set.\n"
    "Exit status: 0 if a maze was solved or its map written, 1 if none was, 2 for bad usage\n"
    "or a fault.\n";

/// The options as GLib leaves them. All text is taken as bytes, whatever the locale.
struct Arguments {
  gchar *output{}, *map{}, *start{}, *goal{}, *size{}, *fps{}, *duration{}, *print{}, *shape{};
  gchar **settings{}, **inputs{};
  gboolean json{}, mirror{}, version{}, list_cameras{};
  gboolean window = -1;
  int cells = PrintOptions().cells;
  int seed = PrintOptions().seed;

  Arguments() = default;
  Arguments(const Arguments&) = delete;
  ~Arguments() {
    for (gchar* text : {output, map, start, goal, size, fps, duration, print, shape}) g_free(text);
    g_strfreev(settings);
    g_strfreev(inputs);
  }
};

void read_arguments(int argc, char** argv, Arguments& a) {
  constexpr GOptionArg kText = G_OPTION_ARG_FILENAME;
  constexpr GOptionArg kTexts = G_OPTION_ARG_FILENAME_ARRAY;
  constexpr GOptionArg kFlag = G_OPTION_ARG_NONE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, kText, &a.output,
       "Write a picture (.png .jpg .webp .tif .bmp) or a video (.mp4 .mkv .webm)", "FILE"},
      {"map", 0, 0, kText, &a.map, "Write the walls for ROS's map server, with FILE.pgm",
       "FILE.yaml"},
      {"json", 0, 0, kFlag, &a.json, "Print each result as a line of JSON", nullptr},
      {"start", 0, 0, kText, &a.start, "Start here, in pixels of the upright picture", "X,Y"},
      {"goal", 0, 0, kText, &a.goal, "End here", "X,Y"},
      {"set", 0, 0, kTexts, &a.settings, "Set a property of the element", "NAME=VALUE"},
      {"size", 0, 0, kText, &a.size, "Choose the camera's mode, or scale other input", "WxH"},
      {"fps", 0, 0, kText, &a.fps, "Choose the camera's frame rate, or resample a video", "N"},
      {"duration", 0, 0, kText, &a.duration, "Stop after this much video", "SECONDS"},
      {"mirror", 0, 0, kFlag, &a.mirror, "Swap left and right before solving", nullptr},
      {"window", 0, 0, kFlag, &a.window, "Show a window as well", nullptr},
      {"no-window", 0, G_OPTION_FLAG_REVERSE, kFlag, &a.window, "Never show one", nullptr},
      {"list-cameras", 0, 0, kFlag, &a.list_cameras, "List the cameras, in place of solving",
       nullptr},
      {"print", 0, 0, kText, &a.print, "Write a maze to print, in place of solving", "FILE.pdf"},
      {"shape", 0, 0, kText, &a.shape, "Its shape: square, circular, hexagonal or triangular",
       "NAME"},
      {"cells", 0, 0, G_OPTION_ARG_INT, &a.cells, "Its corridors across (default 16)", "N"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &a.seed, "Its number, to print the same one again", "N"},
      {"version", 0, 0, kFlag, &a.version, "Show the version", nullptr},
      {G_OPTION_REMAINING, 0, 0, kTexts, &a.inputs, nullptr, "INPUT"},
      {}};
  g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
  g_option_context_set_summary(context, kSummary);
  g_option_context_set_description(context, kExamples);
  g_option_context_add_main_entries(context, entries, nullptr);
  g_autoptr(GError) error = nullptr;
  if (!g_option_context_parse(context, &argc, &argv, &error)) {
    throw std::runtime_error(std::string(error->message) + "; see mazesolve --help");
  }
}

double parse_amount(const std::string& option, const char* text, int most) {
  char* end = nullptr;
  const double value = g_ascii_strtod(text, &end);
  if (*end == '\0' && value >= kLeastAmount && value <= most) return value;
  throw std::runtime_error(option + " takes a positive number up to " + std::to_string(most) +
                           ", not '" + text + "'");
}

std::pair<std::string, std::string> end_property(const std::string& name, const char* text) {
  const auto [x, y] = parse_point("--" + name, text);
  g_autofree gchar* array = g_strdup_printf("<%d,%d>", x, y);
  return {name, array};
}

std::pair<std::string, std::string> named_property(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw std::runtime_error("--set takes NAME=VALUE, not '" + text + "'");
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

}  // namespace

Options parse_options(int argc, char** argv) {
  Arguments given;
  read_arguments(argc, argv, given);
  Options options;
  options.version = given.version;
  if (options.version) return options;

  options.list_cameras = given.list_cameras;
  if (options.list_cameras) {
    if (argc > 2) throw std::runtime_error("--list-cameras goes with nothing else");
    return options;
  }

  if (given.print != nullptr) {
    if (given.inputs || given.output || given.map || given.settings || given.start || given.goal ||
        given.size || given.fps || given.duration || given.json || given.mirror ||
        given.window != -1) {
      throw std::runtime_error("--print goes only with --shape, --cells and --seed");
    }
    if (given.seed < PrintOptions().seed) throw std::runtime_error("--seed must not be negative");
    options.print = {.file = given.print, .cells = given.cells, .seed = given.seed};
    if (given.shape != nullptr) options.print->shape = given.shape;
    return options;
  }

  if (given.shape || given.cells != PrintOptions().cells || given.seed != PrintOptions().seed) {
    throw std::runtime_error("--shape, --cells and --seed go only with --print");
  }
  if (given.inputs == nullptr || g_strv_length(given.inputs) != 1) {
    throw std::runtime_error("give one picture, video, URI or camera; see mazesolve --help");
  }
  options.input = given.inputs[0];
  options.json = given.json;
  options.mirror = given.mirror;
  if (given.window != -1) options.window = given.window;
  if (given.output) options.output = given.output;
  if (given.map) options.map = given.map;
  if (given.size) options.size = parse_size("--size", given.size);
  if (given.fps) options.fps = parse_amount("--fps", given.fps, kMaxFps);
  if (given.duration) options.duration = parse_amount("--duration", given.duration, kMaxSeconds);
  if (given.start) options.properties.push_back(end_property("start", given.start));
  if (given.goal) options.properties.push_back(end_property("goal", given.goal));
  for (gchar** setting = given.settings; setting && *setting; ++setting) {
    options.properties.push_back(named_property(*setting));
  }
  return options;
}

}  // namespace mazesolve::command
