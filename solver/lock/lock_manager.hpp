// Which maze is in view: finds mazes, follows them, and knows them again when they come back.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "find/finder.hpp"
#include "lock/locked_maze.hpp"
#include "mazesolve/mazesolve.hpp"

namespace mazesolve {

class LockManager {
 public:
  /// The maze in `frame`, or null. A new one gets the next id after `last_id`.
  LockedMaze* look(const Image& frame, const Settings& settings, Timing timing, unsigned& last_id);
  /// See `Solver`.
  void expect_jump();
  void pick_maze(cv::Point2f point) { picked_ = point; }
  /// Of every maze that is remembered.
  void clear_trails();
  /// The maze in the last frame, or null.
  [[nodiscard]] LockedMaze* in_view() const;

 private:
  struct Known {
    std::unique_ptr<LockedMaze> maze;
    double away = 0;  ///< seconds
  };

  struct Searched {
    std::uint64_t fingerprint = 0;
    Settings settings;
    bool operator==(const Searched&) const = default;
  };

  std::optional<Reading> review(const Image& frame);
  std::optional<Reading> search(const Image& frame, const Settings& settings, bool in_full);
  void turn_to(cv::Point2f point, const Image& frame, const Settings& settings, unsigned& last_id);
  void forget_the_long_gone(double elapsed);
  void follow(const Image& frame, bool watch);
  void consider(const Image& frame, Reading sighting, const Settings& settings, unsigned& last_id);
  void bring_to_front(std::size_t index);

  Finder finder_;
  std::vector<Known> known_;  ///< the most recently seen first
  bool front_in_view_ = false;
  std::optional<cv::Point2f> picked_;  ///< since the last frame
  cv::Size frame_size_;
  std::optional<Searched> empty_frame_;  ///< the full effort found no maze in it
  bool searching_ = false;  ///< the finder was used in the last frame that was analysed
  bool guessing_ = false;
  int shed_ = 0;  ///< late frames in a row that were not analysed
};

}  // namespace mazesolve
