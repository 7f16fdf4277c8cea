// The two-wave search, as a texture that is fed back into itself.
//
// The GPU also decides when to start again and when to stop. It keeps that in a single texel, on
// which the passes' vertex shaders collapse the work that is not needed, so nothing is read back.
#pragma once

#include <deque>
#include <optional>

#include "gl/objects.hpp"

namespace mazesolve {

class WaveSearch {
 public:
  /// The sum of a pixel's distances is exact up to this much above the least.
  static constexpr int kMaxExcess = 256;
  static constexpr int kPassesPerRound = 6;
  /// A frame's usual share of the work: the fewest rounds that make 64 passes.
  static constexpr int kUsualRounds = 11;

  /// `kPlain` advances one pixel a pass, and is there to be measured against.
  enum class Form { kHopping, kPlain };

  explicit WaveSearch(GstGLContext* context, Form form = Form::kHopping);

  /// Takes the maze from an RGBA texture with dark walls, a green start and a red goal. The waves
  /// go on if it is the same maze as before.
  void load(GLuint picture, cv::Size size);
  /// Has the next `load` start again in any case.
  void forget() { forgotten_ = true; }
  /// Runs `rounds` rounds of passes, at least one, and then reveals up to `steps` more of the
  /// distances that are final. Each round makes at least one more final, and usually dozens.
  void advance(int rounds, int steps);

  /// After `load`, the textures that `glsl::kCommon` describes.
  [[nodiscard]] GlTexture& waves() { return waves_->now(); }
  [[nodiscard]] GlTexture& progress() { return progress_.now(); }

 private:
  /// Two textures, each drawn from the other in turn.
  class Feedback {
   public:
    Feedback(GstGLContext* context, cv::Size size)
        : first_(context, size, GlTexture::kIntegers),
          second_(context, size, GlTexture::kIntegers) {}
    GlTexture& now() { return turned_ ? second_ : first_; }
    GlTexture& before() { return turned_ ? first_ : second_; }
    void turn() { turned_ = !turned_; }

   private:
    GlTexture first_, second_;
    bool turned_ = false;
  };

  void resize(cv::Size size);
  void survey(Pass& measure, Pass::Input input);

  GstGLContext* context_;
  Pass seed_, advance_, measure_change_, measure_front_, measure_blocks_, restart_, note_;
  Feedback progress_;
  std::optional<Feedback> waves_;
  std::deque<GlTexture> surveys_;  ///< ever smaller, down to one texel
  bool forgotten_ = true;
};

}  // namespace mazesolve
