// Keeps a maze's walls true to what the camera shows, frame after frame. All in map pixels.
#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <vector>

#include "map/background_model.hpp"
#include "map/change_scanner.hpp"
#include "map/comparison.hpp"
#include "map/mark_follower.hpp"
#include "map/posed_frame.hpp"
#include "model/reading.hpp"

namespace mazesolve {

/// What one frame has shown.
struct Findings {
  bool another_maze = false;      ///< nothing else was done
  std::vector<cv::Rect> changed;  ///< where `Watch::walls` or `Watch::obstacles` did
  /// A new reading would see more: walls have appeared or sharpened, the outer one was edited, or a
  /// mark has gone.
  bool revealing = false;
  bool stirred = false;  ///< something looks different from the last frames
  bool settled = false;  ///< some other change has come to rest
};

/// The robots and the markers, which are no changes to the sheet.
struct Bodies {
  std::vector<ExclusionMask::Disc> discs;
  int round_start_mark = 0;  ///< the radius of what carries it
};

class Watch {
 public:
  explicit Watch(const Reading& reading);

  /// Looks at a share of the sheet; at `all` of it after a time in which it was not watched.
  /// `for_body` is for a route that a robot drives, to which whatever lies over walls is an
  /// obstacle.
  Findings inspect(const PosedFrame& posed, bool all, bool for_body, const Bodies& bodies = {});

  [[nodiscard]] const SheetPicture& picture() const { return background_.picture; }
  [[nodiscard]] const cv::Mat1b& walls() const { return background_.walls; }
  /// Lines that were drawn, and are not plainly across a corridor. Empty until there has been one.
  [[nodiscard]] const cv::Mat1b& strokes() const { return background_.strokes; }
  /// Empty until there has been one.
  [[nodiscard]] const cv::Mat1b& obstacles() const { return obstacles_; }
  /// For each patch: it is covered or beyond the frame, so its walls are only remembered.
  [[nodiscard]] const cv::Mat1b& unseen() const { return unseen_; }
  [[nodiscard]] bool has_unseen() const { return unseen_inside_ > 0; }
  /// Whether something lies over a mark, or over the part that is within the frame.
  [[nodiscard]] bool is_covered() const;
  /// Whether a mark has been taken off the sheet.
  [[nodiscard]] bool lacks_mark() const;
  /// Whether the walls are much clearer than they were read.
  [[nodiscard]] bool is_sharper() const { return sharper_; }
  /// Whether the outer wall has been edited, or many walls have appeared at once.
  [[nodiscard]] bool is_reshaped() const { return reshaped_; }
  [[nodiscard]] bool has_obstacles() const;
  /// Whether something has changed that may yet prove to be an edit.
  [[nodiscard]] bool is_undecided() const;
  /// Where the reading's marks have moved to, if they have.
  [[nodiscard]] GivenEnds moved_marks() const;
  /// The middle of the start mark in this very frame, once it has moved.
  [[nodiscard]] std::optional<cv::Point2f> moving_start() const;
  /// The same more exactly, and whether it has moved or not.
  [[nodiscard]] std::optional<cv::Point2f> measure_start(const PosedFrame& posed) const;

 private:
  [[nodiscard]] bool is_arm(cv::Rect patches, const cv::Mat1b& region) const;
  [[nodiscard]] bool is_band() const;
  bool find_frame_edge(const PosedFrame& posed);
  void follow_marks(const PosedFrame& posed, bool was_away);
  bool overlook(const Bodies& bodies, Findings& findings);
  [[nodiscard]] cv::Mat1b patches_under(std::span<const ExclusionMask::Disc> discs) const;
  void join_changes();
  void lift_vanished(Findings& findings);
  void lift_obstacles(const cv::Mat1b& patches, Findings& findings);
  void judge_resting(const PosedFrame& posed, Findings& findings);
  void decide(const PosedFrame& posed, cv::Rect patches, const cv::Mat1b& region,
              Findings& findings);
  void place_obstacle(cv::Rect area, const cv::Mat1b& region, const cv::Mat1b& taken,
                      Findings& findings);
  void find_unseen();

  BackgroundModel background_;
  ChangeScanner scanner_;
  std::optional<MarkFollower> start_, goal_;
  ExclusionMask excluded_;
  std::vector<ExclusionMask::Disc> bodies_;
  cv::Mat1b obstacles_;
  Pose last_pose_;
  std::uint64_t frame_ = 0;
  std::uint64_t next_replacement_test_ = 0;
  int unseen_inside_ = 0;  ///< patches
  bool for_body_ = false;
  bool sharper_ = false;
  bool reshaped_ = false;

  // One element for each patch:
  cv::Mat1b inside_;
  cv::Mat1b beyond_;    ///< the frame
  cv::Mat1b blots_;     ///< the changes, with the gaps between near ones filled
  cv::Mat1b occupied_;  ///< the blots that are obstacles
  cv::Mat1b judged_;    ///< the blots that have had a verdict
  cv::Mat1b unseen_;
  cv::Mat1b scratch_;
};

}  // namespace mazesolve
