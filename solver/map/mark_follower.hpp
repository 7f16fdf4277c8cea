// Follows a mark that moves over the sheet: a counter, or a robot. All in map pixels.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "map/background_model.hpp"
#include "map/comparison.hpp"
#include "map/posed_frame.hpp"
#include "model/reading.hpp"

namespace mazesolve {

class MarkFollower {
 public:
  explicit MarkFollower(const End& end);

  /// Looks where it was, then within a jump of that, and everywhere if the sheet `was_away` or now
  /// and then. While it cannot be seen it stays where it was. It is never taken to be what lies
  /// under `others`.
  void follow(const BackgroundModel& background, const PosedFrame& posed,
              const ExclusionMask& others, bool was_away);

  /// Its middle in this frame, to a fraction of a pixel if it has a colour and is in view.
  [[nodiscard]] cv::Point2f measure(const PosedFrame& posed) const;

  /// Where it has gone, if it has left its first place. It ignores trembling.
  [[nodiscard]] std::optional<cv::Point2f> moved_to() const { return moved_to_; }
  [[nodiscard]] cv::Point2f centre() const { return centre_; }
  [[nodiscard]] bool is_missing() const { return missed_ > 0; }
  /// It is nowhere on the sheet, and its place is seen to be bare.
  [[nodiscard]] bool is_gone() const { return gone_; }
  /// What it covers, blur included.
  [[nodiscard]] ExclusionMask::Disc disc() const;

 private:
  struct Spot {
    cv::Point2f centre;
    int area = 0;  ///< samples
  };

  [[nodiscard]] cv::Mat1b candidates(const BackgroundModel& background, const PosedFrame& posed,
                                     cv::Rect area, int step) const;
  [[nodiscard]] std::optional<Spot> find(const BackgroundModel& background, const PosedFrame& posed,
                                         const ExclusionMask& others, int reach) const;
  [[nodiscard]] bool blends_in(const BackgroundModel& background, const PosedFrame& posed,
                               cv::Point2f centre) const;
  [[nodiscard]] bool is_coloured() const;

  End first_;
  cv::Point2f centre_;
  std::optional<cv::Point2f> moved_to_;
  int area_ = 0;    ///< samples, when it was first seen, or last found to have shrunk
  int missed_ = 0;  ///< looks in a row
  bool gone_ = false;
};

}  // namespace mazesolve
