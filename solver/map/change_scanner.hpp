// Background subtraction, on a share of the tiles in each frame, round-robin.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "map/background_model.hpp"
#include "map/comparison.hpp"
#include "map/posed_frame.hpp"
#include "map/tile_signature.hpp"

namespace mazesolve {

class ChangeScanner {
 public:
  explicit ChangeScanner(const BackgroundModel& background);

  struct Round {
    bool news = false;       ///< `changes` is not what it was
    bool redrawn = false;    ///< so many lines are new that this may be another maze
    bool sharpened = false;  ///< the walls are much clearer than they are remembered
  };
  /// Takes the signatures of the tiles that are due, or of `all`, and compares those that differ.
  Round scan(const BackgroundModel& background, const PosedFrame& posed,
             const ExclusionMask& excluded, bool all);

  /// The `Change` bits of each patch.
  [[nodiscard]] const cv::Mat1b& changes() const { return changes_; }
  /// Whether some change has come to rest and has had no verdict.
  [[nodiscard]] bool has_resting() const;
  /// Whether that is so of the whole change under `region`, a mask that lies within `patches`.
  [[nodiscard]] bool awaits_verdict(cv::Rect patches, const cv::Mat1b& region) const;
  /// Whether some of that change, at rest or not, has had no verdict.
  [[nodiscard]] bool is_undecided(cv::Rect patches, const cv::Mat1b& region) const;
  /// The change under `region` has had its verdict. If the memory `learned` it, it is no more.
  void settle(cv::Rect patches, const cv::Mat1b& region, bool learned);

 private:
  struct Tile {
    cv::Rect area;       ///< map pixels; empty if none of it is watched
    bool inner = false;  ///< some of it is within the outline; the others are only visited on alert
    std::optional<TileSignature> known{};  ///< when it was last compared
    int changed = 0;                       ///< patches
    cv::Point2f middle{};                  ///< of its change, when that began to rest
    int rest = 0;                          ///< frames for which its change has stayed the same
    int waited = 0;                        ///< frames for which it has been due for a comparison
    bool undecided = false;
    bool alert = false;  ///< due in the next frame
  };
  struct Suspect {
    int index = 0;
    TileSignature signature;
    float urgency = 0;
  };

  void sample_due_tiles(const BackgroundModel& background, const PosedFrame& posed,
                        const ExclusionMask& excluded, bool all);
  std::size_t choose(std::size_t budget);
  bool record(int index, const Comparison& comparison, const ExclusionMask& excluded);
  [[nodiscard]] bool is_under(const Tile& tile, cv::Rect patches, const cv::Mat1b& region) const;

  cv::Size grid_;
  std::vector<Tile> tiles_;
  int period_;  ///< frames for one whole round
  unsigned frame_ = 0;
  std::vector<float> mismatches_;  ///< of this frame's signatures
  std::vector<Suspect> suspects_;
  cv::Mat1b changes_;
  float clarity_ = 1;  ///< the walls' recent ink, as a multiple of what is remembered
};

}  // namespace mazesolve
