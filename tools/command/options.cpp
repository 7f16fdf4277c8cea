#include "command/options.hpp"

#include <glib.h>

#include <algorithm>
#include <format>
#include <stdexcept>

namespace mazesolve::command {
namespace {

constexpr double kLeastAmount = 0.001;      // of seconds, or of frames a second
constexpr int kMaxFps = 1000;               // a Matroska file counts time in milliseconds
constexpr int kMaxSeconds = 1'000'000'000;  // its nanoseconds still fit GStreamer's clock
constexpr int kMaxDpi = 2400;

constexpr const char* kSummary =
    "Solves the mazes in pictures, PDFs and videos, or in a URI or a camera.\n"
    "A camera is 'camera' for the first that is found, 'camera:N', or a path such as /dev/video0.";
constexpr const char* kExamples =
    "Examples:\n"
    "  mazesolve photo.jpg -o solved.png\n"
    "  mazesolve camera -o recording.mkv\n"
    "  mazesolve clip.mp4 --json --set maze-size='<160,160>'\n"
    "  mazesolve worksheets.pdf --all -o answers.pdf\n"
    "  mazesolve *.jpg -o solved/\n"
    "  mazesolve --print mazes.pdf --pages 10 --answers\n"
    "\n"
    "'gst-inspect-1.0 mazesolve' lists the properties for --set.\n"
    "Exit status: 0 if a maze was solved or its map written, 1 if none was, 2 for bad usage\n"
    "or a fault.\n";

/// The options as GLib leaves them. All text is taken as bytes, whatever the locale.
struct Arguments {
  gchar *output{}, *map{}, *start{}, *goal{}, *size{}, *fps{}, *duration{}, *print{}, *shape{};
  gchar *page{}, *dpi{};
  gchar **settings{}, **inputs{};
  gboolean json{}, mirror{}, version{}, list_cameras{}, all{}, overwrite{}, answers{};
  gboolean window = -1;
  int cells = PrintOptions().cells;
  int seed = PrintOptions().seed;
  int pages = PrintOptions().pages;

  Arguments() = default;
  Arguments(const Arguments&) = delete;
  ~Arguments() {
    for (gchar* text : {output, map, start, goal, size, fps, duration, print, shape, page, dpi})
      g_free(text);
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
       "Write a picture (.png .jpg .webp .tif .bmp), a video (.mp4 .mkv .webm) or a .pdf, or into "
       "a folder",
       "FILE"},
      {"overwrite", 0, 0, kFlag, &a.overwrite, "Replace files in that folder, or any PDF", nullptr},
      {"all", 0, 0, kFlag, &a.all, "Solve every maze of a picture or a page", nullptr},
      {"page", 0, 0, kText, &a.page, "Take only these pages of a PDF", "N[-M]"},
      {"dpi", 0, 0, kText, &a.dpi, "Read a PDF at this resolution (default 200)", "N"},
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
      {"shape", 0, 0, kText, &a.shape,
       "Its shape: square, circular, hexagonal, triangular, weave or round-weave", "NAME"},
      {"cells", 0, 0, G_OPTION_ARG_INT, &a.cells, "Its corridors across (default 16)", "N"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &a.seed, "Its number, to print the same one again", "N"},
      {"pages", 0, 0, G_OPTION_ARG_INT, &a.pages, "Print so many mazes, one on a page", "N"},
      {"answers", 0, 0, kFlag, &a.answers, "Print their answers after them", nullptr},
      {"version", 0, 0, kFlag, &a.version, "Show the version", nullptr},
      {G_OPTION_REMAINING, 0, 0, kTexts, &a.inputs, nullptr, "INPUT..."},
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

PageRange parse_pages(const char* text) {
  g_auto(GStrv) numbers = g_strsplit(text, "-", 2);
  const auto number = [&](const char* digits) {
    guint64 value = 0;
    if (digits != nullptr) g_ascii_string_to_unsigned(digits, 10, 1, INT_MAX, &value, nullptr);
    return static_cast<int>(value);
  };
  const int first = number(numbers[0]);
  const PageRange range{first, first > 0 && numbers[1] != nullptr ? number(numbers[1]) : first};
  if (first > 0 && range.count() > 0) return range;
  throw std::runtime_error(std::format("--page takes N or N-M, from 1 on, not '{}'", text));
}

PrintOptions print_options(const Arguments& given) {
  if (given.inputs || given.output || given.map || given.settings || given.start || given.goal ||
      given.size || given.fps || given.duration || given.json || given.mirror || given.all ||
      given.overwrite || given.page || given.dpi || given.window != -1) {
    throw std::runtime_error(
        "--print goes only with --shape, --cells, --seed, --pages and --answers");
  }
  if (given.seed < PrintOptions().seed) throw std::runtime_error("--seed must not be negative");
  return {.file = given.print,
          .shape = given.shape != nullptr ? given.shape : PrintOptions().shape,
          .cells = given.cells,
          .seed = given.seed,
          .pages = given.pages,
          .answers = given.answers != 0};
}

Options solving_options(const Arguments& given) {
  const PrintOptions usual;
  if (given.shape || given.cells != usual.cells || given.seed != usual.seed ||
      given.pages != usual.pages || given.answers) {
    throw std::runtime_error(
        "--shape, --cells, --seed, --pages and --answers go only with --print");
  }
  if (given.inputs == nullptr) {
    throw std::runtime_error(
        "give a picture, a PDF, a video, a URI or a camera; see mazesolve --help");
  }
  Options options;
  options.inputs.assign(given.inputs, given.inputs + g_strv_length(given.inputs));
  if (options.inputs.size() > 1 && (given.map || given.window == TRUE)) {
    throw std::runtime_error("--map and --window go only with one input");
  }
  if (given.all && given.map) throw std::runtime_error("--map is of one maze, not of --all");
  options.all = given.all;
  options.overwrite = given.overwrite;
  if (given.page) options.pages = parse_pages(given.page);
  if (given.dpi) options.dpi = parse_amount("--dpi", given.dpi, kMaxDpi);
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

}  // namespace

bool Options::sets(const std::string& property) const {
  return std::ranges::any_of(properties, [&](const auto& set) { return set.first == property; });
}

Options parse_options(int argc, char** argv) {
  Arguments given;
  read_arguments(argc, argv, given);
  Options options;
  if (given.version) {
    options.version = true;
  } else if (given.list_cameras) {
    if (argc > 2) throw std::runtime_error("--list-cameras goes with nothing else");
    options.list_cameras = true;
  } else if (given.print != nullptr) {
    options.print = print_options(given);
  } else {
    options = solving_options(given);
  }
  return options;
}

}  // namespace mazesolve::command
