// Long runs, in which memory must stay level. Each prints its memory and time as it goes.
// MAZESOLVE_TEST_SCALE=50 gives the full lengths: 200,000 frames and 1,000 restarts.
#include <malloc.h>

#include <ctime>

#include "simulate/clip.hpp"

#include "rig.hpp"

namespace mazesolve::test {
namespace {

constexpr int kParts = 4;
constexpr double kAllowedGrowth = 256 * 1024;  // bytes, over all parts after the first

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Runs `part` several times. The first run fills the caches and buffers.
template <typename Part>
void assert_level(const char* unit, int units_per_part, Part part) {
  double settled = 0;
  for (int i = 0; i < kParts; ++i) {
    const std::clock_t began = std::clock();
    part();
    const double milliseconds = 1e3 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    if (i == 0) settled = heap_bytes();
    g_print("%d %ss: %.0f kB on the heap, %.3f ms of CPU a %s\n", (i + 1) * units_per_part, unit,
            heap_bytes() / 1024, milliseconds / units_per_part, unit);
  }
  ck_assert_msg(heap_bytes() - settled < kAllowedGrowth, "grew by %.0f", heap_bytes() - settled);
}

/// A thousand frames of mazes that come, go and are edited.
std::vector<Owned<GstBuffer>> film_a_day(const GstVideoInfo& info) {
  std::vector<Owned<GstBuffer>> frames;
  sim::Camera camera;
  unsigned seed = 0;
  for (const char* scene : {"slide-in", "pen", "passing-hand", "swap", "eraser", "empty-desk",
                            "token", "leave-return", "obstacle", "handheld"}) {
    const sim::Clip clip(scene, {.cells = 8, .seed = ++seed}, {info.width, info.height});
    for (int i = 0; i < 100; ++i) {
      const sim::Moment moment = clip.at(i);
      frames.push_back(to_buffer(camera.film(*moment.sheet, moment.shot), info));
    }
  }
  return frames;
}

GST_START_TEST(memory_stays_level_while_mazes_come_go_and_change) {
  const GstVideoInfo info = video_info({320, 240});
  const std::vector<Owned<GstBuffer>> day = film_a_day(info);
  const int frames = scaled(static_cast<int>(day.size()));
  Rig rig;
  assert_level("frame", frames, [&] {
    int solved = 0;
    for (int i = 0; i < frames; ++i) {
      if (i % 50 == 25) g_signal_emit_by_name(rig.element(), "add-wall", 150, 110, 151, 110);
      Owned<GstBuffer> frame(gst_buffer_copy(day[i % day.size()].get()));
      solved += rig.push(std::move(frame), info).state() == "solved";
      rig.messages();
    }
    ck_assert_int_gt(solved, frames / 3);
  });
}
GST_END_TEST

GST_START_TEST(memory_stays_level_over_restarts) {
  const int restarts = scaled(5);
  const Pipeline pipeline(
      "mazetestsrc cells=8 ! video/x-raw,width=320,height=240 ! mazesolve ! fakesink");
  const Owned<GstBus> bus(gst_element_get_bus(pipeline.get()));
  assert_level("restart", restarts, [&] {
    for (int i = 0; i < restarts; ++i) {
      gst_element_set_state(pipeline.get(), GST_STATE_PLAYING);
      const Owned<GstMessage> message(gst_bus_timed_pop_filtered(
          bus.get(), GST_CLOCK_TIME_NONE, GstMessageType(GST_MESSAGE_ELEMENT | GST_MESSAGE_ERROR)));
      ck_assert_str_eq(gst_structure_get_string(gst_message_get_structure(message.get()), "state"),
                       "solved");
      gst_element_set_state(pipeline.get(), GST_STATE_NULL);
    }
  });
}
GST_END_TEST

int run() {
  return run_element_suite("soak",
                           {
                               ELEMENT_CASE(memory_stays_level_while_mazes_come_go_and_change),
                               ELEMENT_CASE(memory_stays_level_over_restarts),
                           });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
