// What the kiosk does when a visitor comes, touches it and goes.
#pragma once

#include <gtk/gtk.h>

#include <chrono>
#include <filesystem>
#include <string>

#include "kiosk/feed.hpp"
#include "kiosk/panel.hpp"

namespace mazesolve {

struct KioskOptions {
  FeedOptions feed;
  std::filesystem::path snapshots;  ///< a folder
  std::chrono::seconds idle;        ///< without a touch, after which it resets
};

class Kiosk {
 public:
  /// Throws std::runtime_error if an element is missing.
  explicit Kiosk(const KioskOptions& options);
  ~Kiosk();

 private:
  using Clock = std::chrono::steady_clock;

  /// Calls the method `Handler`, with no arguments, on each `signal`.
  template <auto Handler>
  void connect(gpointer object, const char* signal);

  void on_camera(bool present);
  void on_result(const GstStructure* result);
  void on_touch();
  void on_tick();

  void apply_reveal();
  void apply_speed();
  void on_draw();
  void on_erase();
  void apply_tool();
  void reset();
  void save_snapshot();
  /// Null if there is nothing to say.
  [[nodiscard]] const char* prompt() const;

  KioskOptions options_;
  Feed feed_;
  Panel panel_;
  GtkGesture* touches_;
  guint timer_ = 0;

  bool has_camera_ = false;
  std::string state_ = "searching";
  guint maze_id_ = 0;
  Clock::time_point last_tick_ = Clock::now();
  Clock::time_point last_touch_, last_maze_;
  bool touched_ = false;  ///< since the last reset
  double progress_ = 0;   ///< of the growing path
  const char* notice_ = nullptr;
  Clock::time_point notice_end_;
};

}  // namespace mazesolve
