// The element under several threads at once. `tests/run thread` runs this under ThreadSanitizer.
#include <atomic>
#include <chrono>
#include <thread>

#include "monkey.hpp"
#include "rig.hpp"

namespace mazesolve::test {
namespace {

GST_START_TEST(plays_on_while_other_threads_use_it) {
  const Still still;
  const cv::Mat3b picture = still.picture();
  Rig rig;
  assert_solves(rig.show(picture), still);
  std::atomic<bool> done = false;
  std::vector<std::thread> users;
  for (const unsigned seed : {1, 2, 3}) {
    users.emplace_back([&, seed] {
      Monkey monkey(rig.element(), picture.size(), seed);
      while (!done) {
        monkey.act();
        rig.send_upstream(gst_event_new_latency(seed * GST_MSECOND));
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    });
  }
  for (int round = 0; round < 10; ++round) {
    rig.show(picture, 15);
    rig.flush();
  }
  done = true;
  for (std::thread& user : users) user.join();
  ck_assert(rig.messages(GST_MESSAGE_ERROR).empty());
}
GST_END_TEST

GST_START_TEST(streams_side_by_side_give_what_each_gives_alone) {
  constexpr unsigned kStreams = 4;
  std::vector<cv::Mat3b> pictures;
  std::vector<std::vector<Point>> alone;
  for (unsigned seed = 1; seed <= kStreams; ++seed) {
    pictures.push_back(Still({.cells = 8, .seed = seed}).picture());
    alone.push_back(Rig().show(pictures.back(), 10).path());
    ck_assert(!alone.back().empty());
  }
  std::vector<Rig> rigs(kStreams);
  std::vector<std::vector<Point>> together(kStreams);
  std::vector<std::thread> streams;
  streams.reserve(kStreams);
  for (unsigned i = 0; i < kStreams; ++i) {
    streams.emplace_back([&, i] { together[i] = rigs[i].show(pictures[i], 10).path(); });
  }
  for (std::thread& stream : streams) stream.join();
  ck_assert(together == alone);
}
GST_END_TEST

int run() {
  return run_element_suite("threads",
                           {
                               ELEMENT_CASE(plays_on_while_other_threads_use_it),
                               ELEMENT_CASE(streams_side_by_side_give_what_each_gives_alone),
                           });
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run();
}
