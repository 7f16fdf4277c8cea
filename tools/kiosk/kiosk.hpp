// Joins the rules, the two videos and the window.
#pragma once

#include <gtk/gtk.h>

#include <chrono>

#include "kiosk/config.hpp"
#include "kiosk/director.hpp"
#include "kiosk/feed.hpp"
#include "kiosk/panel.hpp"
#include "kiosk/prompt.hpp"
#include "kiosk/visit.hpp"

namespace mazesolve::kiosk {

class Kiosk {
 public:
  /// Throws std::runtime_error if an element is missing.
  explicit Kiosk(const Config& config);
  ~Kiosk();

 private:
  using Clock = std::chrono::steady_clock;

  struct Video {
    Video(const char* name, const std::vector<Entry>& properties)
        : feed(name), director(feed.solver(), properties) {}

    Feed feed;
    Director director;
  };

  Visit::Effects effects();
  Video& video_on(Stage stage);
  void tick();
  void direct(Video& video, unsigned maze);
  void deal(int level);
  void reset_speed();
  void save_snapshot();

  Config config_;
  Controls shown_ = config_.shown_controls();
  Video camera_, board_;
  Panel panel_;
  unsigned seed_ = g_random_int();
  Visit visit_;
  guint timer_ = 0;
  Clock::time_point last_tick_ = Clock::now();
  Prompt notice_;
  Clock::time_point notice_end_;
};

}  // namespace mazesolve::kiosk
