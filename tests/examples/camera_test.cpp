// Finding a camera, choosing its mode, and bearing with its faults.

#include <iterator>

#include "common/cameras.hpp"
#include "examples/command.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

struct ModeCase {
  const char* offered;
  const char* wanted;
  const char* chosen;
};

const ModeCase kModeCases[] = {
    // The fastest is not the best.
    {"image/jpeg,width=320,height=240,framerate=120/1; "
     "image/jpeg,width=640,height=480,framerate=60/1;"
     "image/jpeg,width=1280,height=720,framerate={60/1,30/1,5/1}",
     "ANY", "image/jpeg,width=1280,height=720,framerate=30/1"},
    // Nor is a size that USB carries slowly.
    {"video/x-raw,format=YUY2,width=1280,height=720,framerate=10/1;"
     "video/x-raw,format=YUY2,width=640,height=480,framerate=30/1",
     "ANY", "video/x-raw,format=YUY2,width=640,height=480,framerate=30/1"},
    // Unless it is asked for, in whatever format.
    {"video/x-raw,format=YUY2,width=1280,height=720,framerate=10/1;"
     "video/x-raw,format=YUY2,width=640,height=480,framerate=30/1",
     "video/x-raw,format=BGRx,width=1280",
     "video/x-raw,format=YUY2,width=1280,height=720,framerate=10/1"},
    // As libcamera lists them: ranges, and no rates.
    {"video/x-bayer,width=1280,height=720; video/x-raw,format=GRAY8,width=1280,height=720;"
     "video/x-raw,format=NV21,width=[64,4056,2],height=[64,3040,2];"
     "video/x-raw,format=NV12,width=[64,4056,2],height=[64,3040,2]",
     "ANY", "video/x-raw,format=NV12,width=1280,height=720"},
};

START_TEST(the_mode_is_fluent_and_near_720p) {
  gst_init(nullptr, nullptr);
  g_autoptr(GstCaps) offered = gst_caps_from_string(kModeCases[_i].offered);
  g_autoptr(GstCaps) wanted = gst_caps_from_string(kModeCases[_i].wanted);
  g_autoptr(GstCaps) expected = gst_caps_from_string(kModeCases[_i].chosen);
  const Owned<GstCaps> chosen = choose_mode(offered, wanted);
  ck_assert_msg(gst_caps_is_equal(chosen.get(), expected), "%s", gst_caps_to_string(chosen.get()));
}
END_TEST

START_TEST(cameras_are_listed_with_colour_first) {
  enter_empty_folder();
  ck_assert_int_eq(run(command({"--list-cameras"})).status, 1);
  plug_in_camera("mjpeg");
  const std::string list = tool(command({"--list-cameras"}));
  ck_assert_str_eq(list.c_str(),
                   "camera:0  Simulated, 1280x720 MJPEG\n"
                   "camera:1  Infrared (/dev/video2), 1280x720 GRAY8");
}
END_TEST

START_TEST(a_camera_is_found_without_a_path) {
  enter_empty_folder();
  expect_fault(run(command({"camera"})), "camera", "No such camera");
  plug_in_camera(_i == 0 ? "raw" : "mjpeg");
  tool(command({_i == 0 ? "camera" : "camera:0", "-o", "out.png"}));
  ck_assert(read_picture("out.png").size() == cv::Size(1280, 720));
  expect_fault(run(command({"camera:2"})), "camera:2", "No such camera");

  unplug_camera();
  write_picture("png:camera");
  expect_route({"camera"});  // a file of that name wins
}
END_TEST

START_TEST(cut_frames_do_not_end_a_recording) {
  enter_empty_folder();
  plug_in_camera("cut-mjpeg");
  tool(command(
      {"/dev/video0", "--size", "640x480", "--fps", "15", "--duration", "1", "-o", "out.mkv"}));
  ck_assert_int_eq(count_frames("out.mkv"), 10);  // two in every three
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("cameras", {{the_mode_is_fluent_and_near_720p, std::size(kModeCases)},
                               {cameras_are_listed_with_colour_first},
                               {a_camera_is_found_without_a_path, 2},
                               {cut_frames_do_not_end_a_recording}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
