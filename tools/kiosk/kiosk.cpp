#include "kiosk/kiosk.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "kiosk/board.hpp"
#include "kiosk/origins.hpp"
#include "support/snapshot.hpp"

namespace mazesolve::kiosk {
namespace {

constexpr guint kTickMilliseconds = 30;             // about a camera's frame
constexpr std::chrono::seconds kNoticeDuration{2};  // time to read two words
// Steps a frame. The slider's other end is 1, and each stretch of it multiplies by the same factor.
constexpr double kFastestSteps = 100;
// Pixels. More would cost time and show nothing more; fewer would blur the largest maze.
constexpr int kLargestBoard = 900;
constexpr int kSmallestBoard = 480;

/// The others describe the camera and what stands before it.
std::vector<Entry> suited_to_board(const std::vector<Entry>& properties) {
  const auto is_suited = [](const Entry& entry) {
    return entry.key.ends_with("-color") || entry.key == "hint-length";
  };
  return properties | std::views::filter(is_suited) | std::ranges::to<std::vector>();
}

Visit::Rules rules_in(const Config& config) {
  return {.idle = Seconds(config.idle),
          .demonstration = Seconds(config.demonstration),
          .has_camera = config.has_camera(),
          .has_board = config.shown_controls().contains(Control::kNewMaze)};
}

}  // namespace

Kiosk::Kiosk(const Config& config)
    : config_(config),
      camera_("camera", config.properties),
      board_("board", suited_to_board(config.properties)),
      panel_(config, camera_.feed.widget(), board_.feed.widget(),
             {.on_touch = [this](bool on_camera) { visit_.touch(on_camera); },
              .on_press =
                  [this](Control control) {
                    control == Control::kSnapshot ? save_snapshot() : visit_.press(control);
                  },
              .on_choice = [this](const Search& search) { visit_.choose(search); }}),
      visit_(rules_in(config), effects()) {
  reset_speed();
  if (config.has_camera()) camera_.feed.play(camera_origin(config.camera));
  tick();
  timer_ = g_timeout_add(
      kTickMilliseconds,
      [](gpointer self) -> gboolean {
        static_cast<Kiosk*>(self)->tick();
        return G_SOURCE_CONTINUE;
      },
      this);
}

Kiosk::~Kiosk() {
  g_source_remove(timer_);
  // Before their widgets go with the window.
  camera_.feed.stop();
  board_.feed.stop();
}

Visit::Effects Kiosk::effects() {
  const auto signal = [this](Stage stage, const char* name) {
    g_signal_emit_by_name(video_on(stage).feed.solver(), name);
  };
  return {.deal = [this](int level) { deal(level); },
          .reset = [signal](Stage stage) { signal(stage, "reset"); },
          .clear_trail = [signal](Stage stage) { signal(stage, "clear-trail"); },
          .replay = [this, signal] { signal(visit_.stage(), "restart-search"); },
          .celebrate = [this] { panel_.celebrate(); },
          .farewell = [this] { reset_speed(); }};
}

Kiosk::Video& Kiosk::video_on(Stage stage) {
  return stage == Stage::kCamera ? camera_ : board_;
}

void Kiosk::tick() {
  const Clock::time_point now = Clock::now();
  const Sight camera = camera_.feed.sight();
  visit_.advance(now - std::exchange(last_tick_, now), camera, board_.feed.sight());
  if (visit_.stage() == Stage::kCamera) board_.feed.stop();
  direct(camera_, camera.maze);
  direct(board_, visit_.game().maze);
  panel_.show(visit_, now < notice_end_ ? notice_ : prompt_for(visit_, shown_));
}

void Kiosk::direct(Video& video, unsigned maze) {
  if (&video == &video_on(visit_.stage())) {
    video.director.follow(visit_,
                          static_cast<int>(std::lround(std::pow(kFastestSteps, panel_.speed()))));
  } else {
    video.director.rest();
  }
  if (maze != 0) video.feed.admit(maze);
}

void Kiosk::deal(int level) {
  const int side = std::clamp(panel_.shorter_side(), kSmallestBoard, kLargestBoard);
  board_.feed.play(board_origin(draw_board(config_.cells + level, ++seed_, side).picture()));
}

void Kiosk::reset_speed() {
  const int steps = camera_.director.usual_search_speed();
  panel_.set_speed(steps > 0 ? std::log(steps) / std::log(kFastestSteps) : 1);
}

void Kiosk::save_snapshot() {
  const Owned<GstSample> frame = video_on(visit_.stage()).feed.last_frame();
  if (!frame) return;
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree gchar* name = g_date_time_format(now, "maze-%Y%m%d-%H%M%S-%f.jpg");
  const std::filesystem::path file = config_.snapshots / name;
  try {
    const std::string bytes = encode_picture(frame.get(), "jpeg");
    std::filesystem::create_directories(config_.snapshots);
    g_autoptr(GError) error = nullptr;
    if (!g_file_set_contents(file.c_str(), bytes.data(), std::ssize(bytes), &error)) {
      throw std::runtime_error(error->message);
    }
    g_message("snapshot: %s", file.c_str());
    notice_ = {"notice", _("Photo saved"), ""};
  } catch (const std::exception& error) {
    g_message("snapshot: %s", error.what());
    notice_ = {"notice", _("The photo could not be saved"), ""};
  }
  notice_end_ = Clock::now() + kNoticeDuration;
}

}  // namespace mazesolve::kiosk
