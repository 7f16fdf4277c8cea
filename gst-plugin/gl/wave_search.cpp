#include "gl/wave_search.hpp"

#include <array>

#include "gl/wave_shaders.hpp"

namespace mazesolve {
namespace {

/// In pixels.
struct Hop {
  int ahead, spare;
};
constexpr int kLongestHop = 16;
/// A few of these add up to the distance between any two corners. A round ends with a step of one
/// pixel, which shows how far the distances are final.
constexpr std::array<Hop, WaveSearch::kPassesPerRound> kHops{
    {{kLongestHop, 2}, {2, kLongestHop}, {8, 2}, {4, 2}, {kLongestHop, 1}, {1, kLongestHop}}};
/// The side of the square that one texel of a survey stands for.
constexpr int kBlock = 8;

constexpr const char* kUnlessAtRest = "read_progress().exact < FAR";

std::string constant(const char* name, int value) {
  return std::string("const int ") + name + " = " + std::to_string(value) + ";\n";
}

std::string common(WaveSearch::Form form) {
  return glsl::kCommon + constant("BLOCK", kBlock) +
         constant("MAX_EXCESS", WaveSearch::kMaxExcess) +
         constant("LONGEST_HOP", form == WaveSearch::Form::kPlain ? 1 : kLongestHop);
}

}  // namespace

WaveSearch::WaveSearch(GstGLContext* context, Form form)
    : context_(context),
      seed_(context, common(form), std::string(glsl::kPicture) + glsl::kSeed,
            "read_progress().fresh"),
      advance_(context, common(form), glsl::kAdvance, kUnlessAtRest),
      measure_change_(context, common(form),
                      std::string(glsl::kPicture) + glsl::kMeasureChange + glsl::kReduce),
      measure_front_(context, common(form), std::string(glsl::kMeasureFront) + glsl::kReduce,
                     kUnlessAtRest),
      measure_blocks_(context, common(form), std::string(glsl::kMeasureBlocks) + glsl::kReduce),
      restart_(context, common(form), glsl::kRestart),
      note_(context, common(form), glsl::kNote),
      progress_(context, {1, 1}) {}

void WaveSearch::resize(cv::Size size) {
  waves_.emplace(context_, size);
  surveys_.clear();
  do {
    size = {(size.width + kBlock - 1) / kBlock, (size.height + kBlock - 1) / kBlock};
    surveys_.emplace_back(context_, size, GlTexture::kIntegers);
  } while (size.area() > 1);
  forget();
}

/// Leaves the least that `measure` finds anywhere in the last of `surveys_`.
void WaveSearch::survey(Pass& measure, Pass::Input input) {
  const auto read_from = [](Pass& pass, const GlTexture& source) {
    gst_gl_shader_set_uniform_2i(pass.use(), "source_size", source.size().width,
                                 source.size().height);
  };
  read_from(measure, waves());
  measure.draw(surveys_.front(), {input, {"waves", waves().id()}, {"progress", progress().id()}});
  for (std::size_t level = 1; level < surveys_.size(); ++level) {
    read_from(measure_blocks_, surveys_[level - 1]);
    measure_blocks_.draw(surveys_[level], {{"blocks", surveys_[level - 1].id()}});
  }
}

void WaveSearch::load(GLuint picture, cv::Size size) {
  if (!waves_ || waves().size() != size) resize(size);
  if (!forgotten_) survey(measure_change_, {"picture", picture});
  gst_gl_shader_set_uniform_1i(restart_.use(), "forced", forgotten_ ? 1 : 0);
  restart_.draw(progress_.before(),
                {{"survey", surveys_.back().id()}, {"progress", progress().id()}});
  progress_.turn();
  seed_.draw(waves(), {{"picture", picture}, {"progress", progress().id()}});
  forgotten_ = false;
}

void WaveSearch::advance(int rounds, int steps) {
  for (int pass = 0; pass < rounds * kPassesPerRound; ++pass) {
    const Hop hop = kHops[pass % kPassesPerRound];
    GstGLShader* shader = advance_.use();
    gst_gl_shader_set_uniform_1i(shader, "hop", hop.ahead);
    gst_gl_shader_set_uniform_1i(shader, "spare_hop", hop.spare);
    advance_.draw(waves_->before(), {{"waves", waves().id()}, {"progress", progress().id()}});
    waves_->turn();  // at rest both hold the same distances, so a skipped pass does no harm
  }
  survey(measure_front_, {"previous", waves_->before().id()});
  gst_gl_shader_set_uniform_1i(note_.use(), "steps", steps);
  note_.draw(progress_.before(), {{"survey", surveys_.back().id()}, {"progress", progress().id()}});
  progress_.turn();
}

}  // namespace mazesolve
