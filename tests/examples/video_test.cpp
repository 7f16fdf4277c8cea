// The command on videos and cameras.

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iterator>

#include "examples/command.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

const char* const kRecordings[] = {"out.mp4", "out.MKV", "out.webm"};
const Words kCamera = {"/dev/video0", "--size", "640x480", "--fps", "15"};
const Words kEveryFrame = {"--json", "--set", "post-every-frame=true"};

int count_lines(const std::string& text) {
  return static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

double seconds_of_sound(const std::string& file) {
  const Outcome samples =
      run({"ffmpeg", "-i", file, "-vn", "-ac", "1", "-ar", "1000", "-f", "u8", "-"});
  return static_cast<double>(samples.out.size()) / 1000;
}

START_TEST(a_recording_keeps_every_frame_and_the_sound) {
  enter_empty_folder();
  write_video("odd ! #1.mkv", {"-vf", "pad=351:341:0:0:white", "-pix_fmt", "yuv444p"});
  const std::string output = kRecordings[_i];
  expect_route({"odd ! #1.mkv", "-o", output});
  ck_assert_int_eq(count_frames(output), kVideoFrames);
  ck_assert(probe(output, 'v', "pix_fmt") == "yuv420p");
  ck_assert_double_eq_tol(seconds_of_sound(output), 2, 0.1);
  const cv::Mat3b first = read_picture(output);
  ck_assert(first.size() == cv::Size(352, 342));
  ck_assert_int_gt(count_red(first), 300);
}
END_TEST

START_TEST(a_trimmed_video_is_whole) {
  enter_empty_folder();
  write_video("whole.mp4", {"-t", "8", "-vf", "pad=340:340:0:0:white", "-pix_fmt", "yuv420p"});
  tool({"ffmpeg", "-ss", _i == 0 ? "2" : "5", "-i", "whole.mp4", "-c", "copy", "trimmed.mp4"});
  tool(command({"trimmed.mp4", "-o", "out.mp4"}));
  ck_assert_int_eq(count_frames("out.mp4"), count_frames("trimmed.mp4"));
  ck_assert_double_eq_tol(seconds_of_sound("out.mp4"), _i == 0 ? 6 : 3, 0.1);
}
END_TEST

START_TEST(b_frames_with_no_edit_list_are_all_kept) {
  enter_empty_folder();
  write_video("in.mp4",
              {"-bf", "2", "-use_editlist", "0", "-movflags", _i == 0 ? "0" : "frag_keyframe"});
  tool(command({"in.mp4", "-o", "out.mp4"}));
  ck_assert_int_eq(count_frames("out.mp4"), kVideoFrames);
}
END_TEST

START_TEST(a_short_sound_is_kept_from_a_file_or_a_pipe) {
  enter_empty_folder();
  write_video("in.mp4", {"-af", "atrim=end=0.3", "-movflags", "faststart"});
  tool(_i == 0 ? command({"in.mp4", "-o", "out.mp4"})
               : Words{"sh", "-c", R"(cat in.mp4 | "$MAZESOLVE_COMMAND" /dev/stdin -o out.mp4)"});
  ck_assert_int_eq(count_frames("out.mp4"), kVideoFrames);
  ck_assert_double_eq_tol(seconds_of_sound("out.mp4"), 0.3, 0.1);
}
END_TEST

START_TEST(a_preview_track_is_not_taken_for_the_video) {
  enter_empty_folder();
  write_video("maze.mp4");
  tool({"ffmpeg", "-f", "lavfi", "-i", "color=size=64x64:duration=0.1", "preview.mp4"});
  tool({"ffmpeg", "-i", "preview.mp4", "-i", "maze.mp4", "-map", "0", "-map", "1", "-c", "copy",
        "both.mp4"});
  expect_route({"both.mp4"});
}
END_TEST

START_TEST(a_phone_video_comes_out_upright) {
  enter_empty_folder();
  write_video("stored.mp4", {"-vf", "pad=340:400:0:0:white,transpose=clock"});
  tool({"ffmpeg", "-i", "stored.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", "phone.mp4"});
  ck_assert(read_picture("phone.mp4").size() == cv::Size(340, 400));
  expect_route({"phone.mp4", "-o", "out.mp4"});
  ck_assert(read_picture("out.mp4").size() == cv::Size(340, 400));
  ck_assert(probe("out.mp4", 'v', "width") == "340");
  ck_assert_int_eq(count_frames("out.mp4"), kVideoFrames);
}
END_TEST

START_TEST(a_slide_show_is_recorded_quietly) {
  enter_empty_folder();
  write_video("slides.mkv", {"-t", "30", "-r", "0.2"});
  const Outcome outcome = run(command({"slides.mkv", "-o", "out.mp4"}));
  ck_assert_str_eq(outcome.err.c_str(), "");
  ck_assert_int_eq(count_frames("out.mp4"), count_frames("slides.mkv"));
}
END_TEST

START_TEST(a_video_that_changes_size_keeps_its_first) {
  enter_empty_folder();
  write_video("a.ts", {"-an", "-vf", "scale=400:300"});
  write_video("b.ts", {"-an", "-output_ts_offset", "2"});
  write_file("both.ts", read_file("a.ts") + read_file("b.ts"));
  tool(command({"both.ts", "-o", "out.mp4"}));
  ck_assert_int_eq(count_frames("out.mp4"), 2 * kVideoFrames);
  ck_assert(probe("out.mp4", 'v', "width") == "400");
}
END_TEST

START_TEST(duration_and_rate_apply_to_a_video) {
  enter_empty_folder();
  write_video("in.mp4");
  tool(command({"in.mp4", "--duration", "1", "--fps", "5", "-o", "out.mkv"}));
  ck_assert_int_eq(count_frames("out.mkv"), 5);
  ck_assert_double_eq_tol(seconds_of_sound("out.mkv"), 1, 0.1);
}
END_TEST

START_TEST(a_video_gives_a_picture_and_a_picture_a_video) {
  enter_empty_folder();
  write_video("in.mp4", {"-vf", "drawbox=color=gray:t=fill:enable='lt(n,3)'"});
  tool(command({"in.mp4", "-o", "out.png"}));
  ck_assert_int_gt(count_red(read_picture("out.png")), 300);

  write_picture("maze.png");
  tool(command({"maze.png", "--duration", "0.5", "--fps", "20", "-o", "out.mp4"}));
  ck_assert_int_eq(count_frames("out.mp4"), 10);
  run(command({"maze.png", "--duration", "0.1", "--size", "9x9", "-o", "tiny.mp4"}));
  ck_assert(read_picture("tiny.mp4").size() == cv::Size(16, 16));
}
END_TEST

int red_in_frame(const std::string& video, int frame) {
  tool({"ffmpeg", "-y", "-i", video, "-vf", "select=eq(n\\," + std::to_string(frame) + ")",
        "-frames:v", "1", "frame.png"});
  return count_red(read_picture("frame.png"));
}

START_TEST(in_a_video_of_a_picture_the_path_grows_once_the_search_has_ended) {
  enter_empty_folder();
  write_picture("maze.png");
  const Words plain = {"maze.png", "--fps", "2", "-o", "out.mkv"};
  tool(command(plain));
  ck_assert_int_eq(count_frames("out.mkv"), 10);
  const int whole = red_in_frame("out.mkv", 9);
  const int half = red_in_frame("out.mkv", 2);
  ck_assert(red_in_frame("out.mkv", 0) + 200 < half && half + 200 < whole);

  const Words search = plain + Words{"--set", "algorithm=bfs",  "--set", "show-search=true",
                                     "--set", "search-speed=30"};
  ck_assert(run(command(search)).err.empty());
  const int frames = count_frames("out.mkv");
  ck_assert_int_gt(frames, 20);
  ck_assert_int_lt(red_in_frame("out.mkv", frames - 11), half);
  ck_assert_int_gt(red_in_frame("out.mkv", frames - 1), half + 200);

  ck_assert(contains(run(command(search + Words{"--duration", "2"})).err, "before the search"));
  ck_assert_int_eq(count_frames("out.mkv"), 4);
}
END_TEST

START_TEST(a_camera_is_recorded_beside_its_window) {
  enter_empty_folder();
  plug_in_camera(_i == 0 ? "raw" : "mjpeg");
  const std::string lines =
      tool(command(kCamera + kEveryFrame + Words{"--window", "--duration", "1", "-o", "out.mp4"}));
  ck_assert_int_eq(count_lines(lines + "\n"), 15);
  ck_assert_int_eq(count_frames("out.mp4"), 15);
  ck_assert(probe("out.mp4", 'v', "pix_fmt") == "yuv420p");
  ck_assert_int_gt(count_red(read_picture("out.mp4")), 300);
}
END_TEST

START_TEST(a_picture_stays_in_its_window) {
  enter_empty_folder();
  write_picture("maze.png");
  Program viewer(command({"maze.png"}));
  wait_until("the path is on the screen", [] {
    tool({"import", "-window", "root", "screen.ppm"});
    return count_red(read_picture("screen.ppm")) > 500;
  });
  viewer.signal(SIGINT);
  ck_assert_int_eq(viewer.wait().status, 0);
}
END_TEST

constexpr std::pair<int, const char*> kStops[] = {{SIGINT, "out.mp4"},
                                                  {SIGTERM, "out.mp4"},
                                                  {SIGTERM, "out.webm"},
                                                  {SIGKILL, "out.mkv"},
                                                  {SIGKILL, "out.mp4"}};

START_TEST(a_recording_plays_after_a_signal) {
  const auto [signal, output] = kStops[_i];
  enter_empty_folder();
  plug_in_camera("raw");
  Program recorder(command(kCamera + kEveryFrame + Words{"-o", output}));
  wait_until("it has run a while", [&] { return count_lines(recorder.out()) >= 30; });
  if (signal == SIGKILL) {
    wait_until("the encoder has caught up", [file = output] {
      const Outcome packets = run({"ffprobe", "-show_entries", "packet=pts", "-of", "csv", file});
      return count_lines(packets.out) >= 30;
    });
  }
  recorder.signal(signal);
  const Outcome outcome = recorder.wait();
  if (signal == SIGKILL) {
    ck_assert_int_ge(count_frames(output), 29);
    // A power cut loses the end, wherever that falls.
    std::filesystem::resize_file(output, std::filesystem::file_size(output) - 100);
    ck_assert_int_ge(count_frames(output), 10);
  } else {
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_int_eq(count_frames(output), count_lines(outcome.out));
  }
}
END_TEST

START_TEST(a_recording_is_finished_when_its_window_is_lost) {
  enter_empty_folder();
  plug_in_camera("raw");
  Program display({"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-noreset"});
  wait_until("the display is up", [&] { return display.out().ends_with('\n'); });
  g_autofree gchar* name = g_strdup_printf(":%d", std::stoi(display.out()));
  g_setenv("DISPLAY", name, TRUE);
  if (_i == 1) g_setenv("GST_PLUGIN_FEATURE_RANK", "glimagesink:MAX", TRUE);
  Program recorder(command(kCamera + kEveryFrame + Words{"--window", "-o", "out.mp4"}));
  wait_until("the path is on the screen", [] {
    tool({"import", "-window", "root", "screen.ppm"});
    return count_red(read_picture("screen.ppm")) > 300;
  });
  if (_i == 2) tool({"xdotool", "search", "--name", "mazesolve", "windowclose"});
  if (_i != 2) display.signal(SIGTERM);
  const Outcome outcome = recorder.wait();
  display.signal(SIGTERM);
  display.wait();
  ck_assert_msg(outcome.status == 0, "%d: %.900s", outcome.status, outcome.err.c_str());
  ck_assert_int_eq(count_frames("out.mp4"), count_lines(outcome.out));
}
END_TEST

/// Writes long.mp4, which takes long enough to be interrupted.
void write_long_video() {
  write_video("short.mp4");
  tool({"ffmpeg", "-stream_loop", "300", "-i", "short.mp4", "-c", "copy", "long.mp4"});
}

/// The earlier out.mp4 stands, and the fault names a `draft` that has every frame.
void expect_both_kept(const Outcome& outcome, const std::string& subject,
                      const std::string& draft) {
  expect_fault(outcome, subject, draft);
  ck_assert(read_file("out.mp4") == "an earlier output");
  ck_assert_int_eq(count_frames(draft), count_lines(outcome.out));
}

START_TEST(an_interrupted_video_plays_with_its_sound) {
  enter_empty_folder();
  write_long_video();
  Program converter(command(kEveryFrame + Words{"long.mp4", "-o", "out.mp4"}));
  wait_until("it has begun", [&] { return count_lines(converter.out()) >= 30; });
  converter.signal(SIGINT);
  const Outcome outcome = converter.wait();
  ck_assert_int_eq(outcome.status, 0);
  ck_assert_int_eq(count_frames("out.mp4"), count_lines(outcome.out));
  // Each track ends with what its queue held, which is up to a second.
  ck_assert_double_eq_tol(seconds_of_sound("out.mp4"), 1.0 * count_frames("out.mp4") / kVideoRate,
                          1.5);
}
END_TEST

START_TEST(an_interrupted_video_does_not_replace_a_whole_one) {
  enter_empty_folder();
  write_long_video();
  write_file("out.mp4", "an earlier output");
  Program converter(command(kEveryFrame + Words{"long.mp4", "-o", "out.mp4"}));
  wait_until("it has begun", [&] { return count_lines(converter.out()) >= 5; });
  converter.signal(SIGINT);
  const Outcome outcome = converter.wait();
  expect_both_kept(outcome, "out.mp4", files_here().at(2));
}
END_TEST

START_TEST(an_unplugged_camera_loses_neither_recording) {
  enter_empty_folder();
  write_file("out.mp4", "an earlier output");
  plug_in_camera("mjpeg");
  Program recorder(command(kCamera + kEveryFrame + Words{"-o", "out.mp4"}));
  wait_until("it has begun", [&] { return count_lines(recorder.out()) >= 5; });
  unplug_camera();
  const Outcome outcome = recorder.wait();
  expect_both_kept(outcome, "/dev/video0", files_here().at(1));
  ck_assert_msg(contains(outcome.err, "unplugged"), "%s", outcome.err.c_str());
}
END_TEST

START_TEST(progress_is_shown_only_on_a_terminal) {
  enter_empty_folder();
  plug_in_camera("raw");
  const Outcome piped = run(command(kCamera + Words{"--no-window", "--duration", "1.5"}));
  ck_assert_str_eq(piped.err.c_str(), "");
  const std::string terminal =
      tool({"script", "--quiet", "--return", "/dev/null", "--command",
            R"("$MAZESOLVE_COMMAND" /dev/video0 --size 640x480 --no-window --duration 1.5)"});
  ck_assert_msg(contains(terminal, "%  0:0"), "%s", terminal.c_str());
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("command on video",
                   {{a_recording_keeps_every_frame_and_the_sound, std::size(kRecordings)},
                    {a_trimmed_video_is_whole, 2},
                    {b_frames_with_no_edit_list_are_all_kept, 2},
                    {a_short_sound_is_kept_from_a_file_or_a_pipe, 2},
                    {a_preview_track_is_not_taken_for_the_video},
                    {a_phone_video_comes_out_upright},
                    {a_slide_show_is_recorded_quietly},
                    {a_video_that_changes_size_keeps_its_first},
                    {duration_and_rate_apply_to_a_video},
                    {a_video_gives_a_picture_and_a_picture_a_video},
                    {in_a_video_of_a_picture_the_path_grows_once_the_search_has_ended},
                    {a_camera_is_recorded_beside_its_window, 2},
                    {a_picture_stays_in_its_window},
                    {a_recording_plays_after_a_signal, std::size(kStops)},
                    {a_recording_is_finished_when_its_window_is_lost, 3},
                    {an_interrupted_video_plays_with_its_sound},
                    {an_interrupted_video_does_not_replace_a_whole_one},
                    {an_unplugged_camera_loses_neither_recording},
                    {progress_is_shown_only_on_a_terminal}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
