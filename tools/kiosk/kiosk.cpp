#include "kiosk/kiosk.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "support/snapshot.hpp"

namespace mazesolve {
namespace {

constexpr guint kTickMilliseconds = 30;             // about a camera's frame
constexpr std::chrono::seconds kVisitorGone{5};     // longer than a sheet is lowered for a moment
constexpr std::chrono::seconds kNoticeDuration{2};  // time to read two words
constexpr double kDefaultSpeed = 0.5;               // the slider's middle
constexpr double kFastestSteps = 100;               // a frame; the slider's other end is 1
constexpr std::chrono::seconds kSlowestGrowth{20};  // of the path, so 2 s at the default speed

bool is_on(GtkWidget* toggle) {
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle));
}

void turn(GtkWidget* toggle, bool on) {
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(toggle), on);
}

/// Each stretch of the slider multiplies the speed by the same factor.
int steps_per_frame(GtkWidget* slider) {
  return static_cast<int>(
      std::lround(std::pow(kFastestSteps, gtk_range_get_value(GTK_RANGE(slider)))));
}

}  // namespace

template <auto Handler>
void Kiosk::connect(gpointer object, const char* signal) {
  const auto call = +[](Kiosk* self) { (self->*Handler)(); };
  g_signal_connect_swapped(object, signal, G_CALLBACK(call), this);
}

Kiosk::Kiosk(const KioskOptions& options)
    : options_(options),
      feed_(options.feed, {[this](bool present) { on_camera(present); },
                           [this](const GstStructure* result) { on_result(result); }}),
      panel_(feed_.widget()),
      touches_(gtk_gesture_multi_press_new(panel_.window)) {
  connect<&Kiosk::apply_reveal>(panel_.reveal, "toggled");
  for (GtkWidget* choice : panel_.algorithms) connect<&Kiosk::apply_reveal>(choice, "toggled");
  connect<&Kiosk::apply_speed>(panel_.speed, "value-changed");
  connect<&Kiosk::on_draw>(panel_.draw, "toggled");
  connect<&Kiosk::on_erase>(panel_.erase, "toggled");
  connect<&Kiosk::reset>(panel_.reset, "clicked");
  connect<&Kiosk::save_snapshot>(panel_.snapshot, "clicked");
  // The window sees every touch first, and passes it on.
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(touches_), GTK_PHASE_CAPTURE);
  connect<&Kiosk::on_touch>(touches_, "pressed");
  const auto quit = +[]() -> gboolean {
    gtk_main_quit();
    return GDK_EVENT_STOP;  // the panel destroys its window
  };
  g_signal_connect(panel_.window, "delete-event", G_CALLBACK(quit), nullptr);

  apply_reveal();
  apply_tool();
  reset();
  timer_ = g_timeout_add(
      kTickMilliseconds,
      [](gpointer self) -> gboolean {
        static_cast<Kiosk*>(self)->on_tick();
        return G_SOURCE_CONTINUE;
      },
      this);
  feed_.start();
}

Kiosk::~Kiosk() {
  g_source_remove(timer_);
  g_object_unref(touches_);
  feed_.stop();  // before its widget goes with the window
}

void Kiosk::on_camera(bool present) {
  has_camera_ = present;
  if (!present) {
    state_ = "searching";
    turn(panel_.reveal, false);  // ids start again with the stream, so any maze may come next
  }
  gtk_widget_set_opacity(feed_.widget(), present ? 1 : 0);  // the last frame would stay
}

void Kiosk::on_result(const GstStructure* result) {
  state_ = gst_structure_get_string(result, "state");
  // There our own prompt takes the place of the element's caption.
  g_object_set(feed_.solver(), "show-status", gboolean{state_ != "no-ends"}, nullptr);
  if (state_ == "searching") return;
  const guint before = maze_id_;
  gst_structure_get_uint(result, "maze-id", &maze_id_);
  if (maze_id_ != before) turn(panel_.reveal, false);  // never spoil the next visitor's maze
}

void Kiosk::on_touch() {
  touched_ = true;
  last_touch_ = Clock::now();
}

void Kiosk::on_tick() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> elapsed = now - std::exchange(last_tick_, now);
  if (state_ != "searching") last_maze_ = now;
  const bool visitor_left = now - std::max(last_maze_, last_touch_) > kVisitorGone;
  if (touched_ && (visitor_left || now - last_touch_ > options_.idle)) reset();

  if (is_on(panel_.reveal) && state_ == "solved" && progress_ < 1) {
    progress_ = std::min(1.0, progress_ + elapsed / kSlowestGrowth * steps_per_frame(panel_.speed));
    g_object_set(feed_.solver(), "path-progress", progress_, nullptr);
  }
  panel_.set_prompt(prompt());
}

void Kiosk::apply_reveal() {
  const auto* chosen = std::find_if(panel_.algorithms.begin(), panel_.algorithms.end(), is_on);
  if (chosen == panel_.algorithms.end()) return;  // between one choice and the next
  const AlgorithmChoice& algorithm = kAlgorithms[chosen - panel_.algorithms.begin()];
  const bool watching = is_on(panel_.reveal) && algorithm.watched;
  progress_ = watching ? 1 : 0;  // the element itself holds the path back until a search ends
  g_object_set(feed_.solver(), "path-progress", progress_, "show-search", gboolean{watching},
               nullptr);
  gst_util_set_object_arg(G_OBJECT(feed_.solver()), "algorithm", algorithm.name);
  g_signal_emit_by_name(feed_.solver(), "restart-search");
}

void Kiosk::apply_speed() {
  g_object_set(feed_.solver(), "search-speed", steps_per_frame(panel_.speed), nullptr);
}

void Kiosk::on_draw() {
  if (is_on(panel_.draw)) turn(panel_.erase, false);
  apply_tool();
}

void Kiosk::on_erase() {
  if (is_on(panel_.erase)) turn(panel_.draw, false);
  apply_tool();
}

void Kiosk::apply_tool() {
  const char* mode = is_on(panel_.draw) ? "draw" : is_on(panel_.erase) ? "erase" : "ends";
  gst_util_set_object_arg(G_OBJECT(feed_.solver()), "pointer-mode", mode);
}

void Kiosk::reset() {
  for (GtkWidget* toggle : {panel_.reveal, panel_.draw, panel_.erase}) turn(toggle, false);
  turn(panel_.algorithms.front(), true);
  gtk_range_set_value(GTK_RANGE(panel_.speed), kDefaultSpeed);
  g_signal_emit_by_name(feed_.solver(), "reset");
  touched_ = false;
}

void Kiosk::save_snapshot() {
  const Owned<GstSample> frame = feed_.last_frame();
  if (!frame) return;
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  g_autofree gchar* name = g_date_time_format(now, "maze-%Y%m%d-%H%M%S-%f.jpg");
  const std::filesystem::path file = options_.snapshots / name;
  try {
    const std::string bytes = encode_picture(frame.get(), "jpeg");
    std::filesystem::create_directories(options_.snapshots);
    g_autoptr(GError) error = nullptr;
    if (!g_file_set_contents(file.c_str(), bytes.data(), std::ssize(bytes), &error)) {
      throw std::runtime_error(error->message);
    }
    g_message("snapshot: %s", file.c_str());
    notice_ = "Snapshot saved";
  } catch (const std::exception& error) {
    g_message("snapshot: %s", error.what());
    notice_ = "The snapshot could not be saved";
  }
  notice_end_ = Clock::now() + kNoticeDuration;
}

const char* Kiosk::prompt() const {
  if (!has_camera_) return "Waiting for the camera";
  if (Clock::now() < notice_end_) return notice_;
  if (state_ == "searching") return "Hold a maze up to the camera";
  if (state_ == "no-ends") return "Touch the start, then the goal";
  return nullptr;
}

}  // namespace mazesolve
