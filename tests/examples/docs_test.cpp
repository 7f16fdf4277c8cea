// Runs every gst-launch-1.0 line in README.md and docs/, through that program's own parser.
//
// The lines of one code block run at the same time, so that a sender can feed a receiver. A block
// with a camera runs once with a raw one and once with an MJPEG one. Files that a line reads are
// made for it, and the network is loopback.

#include <gst/gst.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <filesystem>
#include <sstream>

#include "common/owned.hpp"
#include "common/scene_field.hpp"
#include "examples/media.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

namespace fs = std::filesystem;

constexpr int kEnoughBuffers = 5;

struct Block {
  std::string place;  ///< file and line, for messages
  Words lines;
  const char* camera = "raw";
};

std::vector<Block> blocks;

void read_blocks(const fs::path& page) {
  g_autofree gchar* text = nullptr;
  g_file_get_contents(page.c_str(), &text, nullptr, nullptr);
  std::istringstream stream(text != nullptr ? text : "");
  Block block;
  bool continued = false;
  int number = 0;
  for (std::string line; std::getline(stream, line);) {
    ++number;
    line.erase(0, line.find_first_not_of(' '));
    if (continued) {
      block.lines.back() += "\n" + line;
    } else if (line.starts_with("gst-launch-1.0 ")) {
      block.place = page.filename().string() + ":" + std::to_string(number);
      block.lines.push_back(line);
    } else {
      if ((line.starts_with("```") || line.empty()) && !block.lines.empty()) {
        blocks.push_back(std::exchange(block, {}));
      }
      continue;
    }
    continued = line.ends_with('\\');
  }
  if (!block.lines.empty()) blocks.push_back(block);
}

void collect_blocks() {
  read_blocks(SOURCE_DIR "/README.md");
  for (const auto& entry : fs::directory_iterator(SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") read_blocks(entry.path());
  }
  for (Block block : std::vector(blocks)) {
    if (std::none_of(block.lines.begin(), block.lines.end(), [](const std::string& line) {
          return contains(line, "v4l2src") || contains(line, "mazecamerasrc");
        })) {
      continue;
    }
    block.camera = "mjpeg";
    blocks.push_back(block);
  }
}

void provide(const std::string& file) {
  if (fs::exists(file)) return;
  if (file.ends_with(".jpg") || file.ends_with(".png")) {
    write_picture(file, marked_sheet(), {"-type", "TrueColor"});
  } else {
    write_video(file, {"-vf", "pad=340:340:0:0:white", "-pix_fmt", "yuv420p"});
  }
}

/// The line's words without the program and its options, and bound to this machine.
Words pipeline_words(const std::string& line) {
  g_auto(GStrv) argv = nullptr;
  ck_assert_msg(g_shell_parse_argv(line.c_str(), nullptr, &argv, nullptr), "%s", line.c_str());
  Words words;
  for (GStrv next = argv + 1; *next != nullptr; ++next) {
    std::string word = *next;
    const std::string value = word.substr(word.find('=') + 1);
    ck_assert_msg(!contains(word, "://"), "a test cannot open %s", word.c_str());
    if (words.empty() && word.starts_with('-')) continue;
    if (word.starts_with("host=")) word = "host=127.0.0.1";
    if (word.starts_with("address=")) continue;
    // Two runs of this test must not hear each other.
    if (word.starts_with("port=")) {
      word = "port=" + std::to_string(10000 + (std::stoi(value) + 10 * getpid()) % 20000);
    }
    if (word.starts_with("location=") && words.back() == "filesrc") provide(value);
    words.push_back(word);
    if (word == "udpsrc") words.emplace_back("address=127.0.0.1");
  }
  return words;
}

bool is_a(GstElement* element, const char* factory) {
  return g_str_equal(GST_OBJECT_NAME(gst_element_get_factory(element)), factory);
}

/// A line that is playing.
class Launch {
 public:
  Launch(std::string place, const std::string& line) : place_(std::move(place)) {
    const Words words = pipeline_words(line);
    std::vector<const char*> argv(words.size() + 1);
    std::transform(words.begin(), words.end(), argv.begin(), std::mem_fn(&std::string::c_str));
    g_autoptr(GError) error = nullptr;
    pipeline_.reset(gst_parse_launchv(argv.data(), &error));
    ck_assert_msg(error == nullptr, "%s: %s", place_.c_str(), error->message);
    for (GList* child = GST_BIN_CHILDREN(pipeline_.get()); child; child = child->next) {
      watch(GST_ELEMENT(child->data));
    }
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);
  }
  ~Launch() { gst_element_set_state(pipeline_.get(), GST_STATE_NULL); }

  /// Whether every sink has had buffers, and every mazesolve frames with a maze.
  bool has_worked() {
    const int enough = has_ended() ? 1 : kEnoughBuffers;
    const bool worked = std::all_of(counts_.begin(), counts_.end(),
                                    [&](const auto& count) { return count >= enough; });
    ck_assert_msg(worked || enough > 1, "%s ended with no maze or no output", place_.c_str());
    return worked;
  }

  void interrupt() {
    gst_element_send_event(pipeline_.get(), gst_event_new_eos());
    // imagefreeze goes on after its source has ended.
    for (GList* child = GST_BIN_CHILDREN(pipeline_.get()); child; child = child->next) {
      if (!is_a(GST_ELEMENT(child->data), "imagefreeze")) continue;
      const Owned<GstPad> pad(gst_element_get_static_pad(GST_ELEMENT(child->data), "src"));
      gst_pad_push_event(pad.get(), gst_event_new_eos());
    }
  }

  /// Fails on any error or warning.
  bool has_ended() {
    while (const Owned<GstMessage> message{gst_bus_pop(GST_ELEMENT_BUS(pipeline_.get()))}) {
      const GstMessageType type = GST_MESSAGE_TYPE(message.get());
      ended_ |= type == GST_MESSAGE_EOS;
      g_autoptr(GError) error = nullptr;
      if (type == GST_MESSAGE_ERROR) gst_message_parse_error(message.get(), &error, nullptr);
      if (type == GST_MESSAGE_WARNING) gst_message_parse_warning(message.get(), &error, nullptr);
      // A busy machine's lateness is no fault of the line.
      ck_assert_msg(!error || g_error_matches(error, GST_CORE_ERROR, GST_CORE_ERROR_CLOCK),
                    "%s: %s: %s", place_.c_str(), GST_MESSAGE_SRC_NAME(message.get()),
                    error->message);
    }
    return ended_;
  }

 private:
  static GstPadProbeReturn count_buffer(GstPad* /*pad*/, GstPadProbeInfo* /*info*/,
                                        gpointer count) {
    ++*static_cast<std::atomic<int>*>(count);
    return GST_PAD_PROBE_OK;
  }

  static GstPadProbeReturn count_maze(GstPad* pad, GstPadProbeInfo* info, gpointer count) {
    const GstStructure* result = maze_fields(GST_PAD_PROBE_INFO_BUFFER(info));
    if (g_str_equal(gst_structure_get_string(result, "state"), "searching")) {
      return GST_PAD_PROBE_OK;
    }
    return count_buffer(pad, info, count);
  }

  void watch(GstElement* element) {
    const bool solves = is_a(element, "mazesolve");
    if (!solves && !GST_OBJECT_FLAG_IS_SET(element, GST_ELEMENT_FLAG_SINK)) return;
    const Owned<GstPad> pad(gst_element_get_static_pad(element, solves ? "src" : "sink"));
    const int types = GST_PAD_PROBE_TYPE_BUFFER | (solves ? 0 : GST_PAD_PROBE_TYPE_BUFFER_LIST);
    gst_pad_add_probe(pad.get(), static_cast<GstPadProbeType>(types),
                      solves ? count_maze : count_buffer, &counts_.emplace_back(0), nullptr);
  }

  std::string place_;
  std::deque<std::atomic<int>> counts_;
  Owned<GstElement> pipeline_;
  bool ended_ = false;
};

START_TEST(the_docs_have_launch_lines) {
  ck_assert(!blocks.empty());
}
END_TEST

START_TEST(a_block_of_launch_lines_works) {
  const Block& block = blocks[_i];
  const std::string place = block.place + " (" + block.camera + ")";
  enter_empty_folder();
  plug_in_camera(block.camera);
  gst_init(nullptr, nullptr);
  std::deque<Launch> launches;
  for (const std::string& line : block.lines) launches.emplace_back(place, line);
  const auto all = [&](bool (Launch::*condition)()) {
    return std::count_if(launches.begin(), launches.end(), std::mem_fn(condition)) ==
           std::ssize(launches);
  };
  wait_until((place + " works").c_str(), [&] { return all(&Launch::has_worked); });
  for (Launch& launch : launches) launch.interrupt();
  wait_until((place + " ends").c_str(), [&] { return all(&Launch::has_ended); });
}
END_TEST

int run_tests() {
  const Scratch scratch;
  collect_blocks();
  return run_suite("docs", {{the_docs_have_launch_lines},
                            {a_block_of_launch_lines_works, static_cast<int>(blocks.size())}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
