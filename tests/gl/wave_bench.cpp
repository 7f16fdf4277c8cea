// The time from a new picture to the final route, with hops and at one pixel a pass.
#include <benchmark/benchmark.h>

#include <cstdio>

#include "gl/wave_search.hpp"
#include "picture.hpp"

namespace mazesolve::test {
namespace {

/// Waits for the GPU, and asks whether the distances are final as far as the route is long.
bool has_answer(GstGLContext* context, WaveSearch& search) {
  cv::Vec4i progress;
  search.progress().bind_as_target();
  context->gl_vtable->ReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_INT, progress.val);
  return progress[1] >= progress[2];
}

void solve(benchmark::State& state, GstGLContext* context, const MazePicture& maze,
           WaveSearch::Form form) {
  GlTexture picture(context, {1, 1}, GlTexture::kColors);
  picture.upload(maze.rgba());
  WaveSearch search(context, form);
  const auto begin = [&] {
    search.forget();
    search.load(picture.id(), picture.size());
    search.advance(WaveSearch::kUsualRounds, INT_MAX);
  };
  begin();  // drivers compile on first use
  has_answer(context, search);

  int frames = 0;
  for ([[maybe_unused]] auto iteration : state) {
    begin();
    for (frames = 1; !has_answer(context, search); ++frames)
      search.advance(WaveSearch::kUsualRounds, INT_MAX);
  }
  state.counters["frames"] = frames;
  state.SetLabel(std::to_string(maze.walls.cols) + "x" + std::to_string(maze.walls.rows));
}

void run(GstGLContext* context, gpointer) {
  const auto text = [&](GLenum name) {
    return std::string(reinterpret_cast<const char*>(context->gl_vtable->GetString(name)));
  };
  benchmark::AddCustomContext("device", text(GL_RENDERER) + ", " + text(GL_VERSION));
  const std::vector<std::pair<std::string, MazePicture>> mazes{
      {"square", picture_of({.cells = 20}, 16)},
      {"circular", picture_of({.shape = sim::Shape::kCircular, .cells = 20}, 16)},
      {"hexagonal", picture_of({.shape = sim::Shape::kHexagonal, .cells = 20}, 16)},
      {"fine", picture_of({.cells = 40}, 6)},
      {"one-pixel", one_pixel_corridors(100)}};
  for (const auto& [name, maze] : mazes) {
    for (const auto form : {WaveSearch::Form::kPlain, WaveSearch::Form::kHopping}) {
      const std::string title = name + (form == WaveSearch::Form::kPlain ? "/plain" : "/hopping");
      benchmark::RegisterBenchmark(title.c_str(), solve, context, maze, form)
          ->UseRealTime()
          ->MeasureProcessCPUTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace mazesolve::test

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  gst_init(nullptr, nullptr);
  GstGLDisplay* display = gst_gl_display_new();
  GstGLContext* context = gst_gl_context_new(display);
  GError* error = nullptr;
  if (!gst_gl_context_create(context, nullptr, &error)) {
    std::fprintf(stderr, "%s\n", error->message);
    return 1;
  }
  gst_gl_context_thread_add(context, mazesolve::test::run, nullptr);
  gst_object_unref(context);
  gst_object_unref(display);
}
