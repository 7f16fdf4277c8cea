// Whatever goes wrong, the command says so in one line, and loses nothing.

#include <filesystem>
#include <iterator>

#include "examples/command.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kEarlier = "an earlier output";

/// Runs `words` with an `output` that exists, and requires the folder to stay as it was.
Outcome run_over(const std::string& output, const Words& words) {
  write_file(output, kEarlier);
  const Words before = files_here();
  Outcome outcome = run(words + Words{"-o", output});
  ck_assert_msg(read_file(output) == kEarlier && files_here() == before, "%s", outcome.err.c_str());
  return outcome;
}

void cut_short(const std::string& file) {
  fs::resize_file(file, fs::file_size(file) / 2);
}

struct Misuse {
  Words arguments;
  const char* subject;
  const char* cause;
};

const Misuse kMisuses[] = {
    {{}, "give a picture", "--help"},
    {{"maze.png", "maze.png", "-o", "out.png"}, "out.png", "a folder or a .pdf"},
    {{"maze.png", "maze.png", "--map", "map.yaml"}, "--map", "one input"},
    {{"maze.png", "--all", "--start", "3,4", "-o", "out/"}, "--all", "one maze"},
    {{"maze.png", "--all", "-o", "out.mp4"}, "--all", "no video"},
    {{"maze.png", "--page", "3-2"}, "--page", "N-M"},
    {{"maze.png", "--pages", "2"}, "--pages", "only with --print"},
    {{"--print", "maze.pdf", "--pages", "501", "--answers"}, "--pages 501", "1 to 500"},
    {{"maze.png", "--fast"}, "--fast", "--help"},
    {{"maze.png", "--start", "3"}, "--start", "X,Y"},
    {{"maze.png", "--goal", "3,4,5"}, "--goal", "X,Y"},
    {{"maze.png", "--size", "big"}, "--size", "WxH"},
    {{"maze.png", "--size", "9000x100"}, "9000x100", "8192"},
    {{"maze.png", "--fps", "0"}, "--fps", "positive"},
    {{"maze.png", "--duration", "nan"}, "--duration", "positive"},
    {{"maze.png", "--set", "draw"}, "--set", "NAME=VALUE"},
    {{"maze.png", "--set", "colour=1"}, "colour", "no such property"},
    {{"maze.png", "--set", "algorithm=guess"}, "algorithm=guess", "not a value"},
    {{"maze.png", "--set", "path-progress=7"}, "path-progress=7", "not a value"},
    {{"maze.png", "--set", "start=<1,2,3>"}, "start=<1,2,3>", "not a value"},
    {{"maze.png", "--set", "path-color=bluish"}, "bluish", "not a value"},
    {{"maze.png", "--set", "calibration=\"my lens\".yaml"}, "\"my lens\".yaml", "No such file"},
    {{"maze.png", "--set", "calibration=maze.png"}, "maze.png", "not YAML"},
    {{"maze.png", "--set", "fixed-corners=<1,2,3,4>"}, "fixed-corners", "not a value"},
    {{"--print", "maze.pdf", "--json"}, "--print", "only with"},
    {{"--print", "maze.pdf", "--seed", "-5"}, "--seed", "negative"},
    {{"maze.png", "--window"}, "--window", "no display"},
    {{"maze.png", "-o", "out.doc"}, "out.doc", ".mkv"},
    {{"maze.png", "-o", "absent/out.png"}, "absent/out.png", "No such file"},
    {{"maze.png", "--map", "map.png"}, "map.png", ".yaml"},
    {{"maze.png", "--map", "latin\xe9.yaml"}, "latin", "UTF-8"},
    {{"maze.png", "--map", "absent/map.yaml", "-o", "out.png"}, "absent/map.yaml", "No such file"},
    {{"--print", "maze.pdf", "--map", "map.yaml"}, "--print", "only with"},
    {{"maze.png", "--shape", "circular"}, "--shape", "only with --print"},
    {{"--print", "maze.png"}, "maze.png", ".pdf"},
    {{"--print", "maze.pdf", "--cells", "2"}, "--cells", "4 to"},
    {{"--print", "maze.pdf", "--shape", "oval"}, "oval", "circular"},
};

START_TEST(bad_usage_is_explained) {
  enter_empty_folder();
  write_picture("maze.png");
  const Misuse& misuse = kMisuses[_i];
  expect_fault(run(command(misuse.arguments)), misuse.subject, misuse.cause);
  ck_assert(files_here() == Words{"maze.png"});
}
END_TEST

START_TEST(what_is_no_picture_or_video_is_refused) {
  enter_empty_folder();
  write_file("empty.jpg", "");
  write_file("zeros.mp4", std::string(9000, '\0'));
  write_file("notes.png", "These are the notes of a meeting about a maze, and not a picture.\n");
  write_file("page.jpg", "<!DOCTYPE html><html><body>This picture has moved.</body></html>\n");
  write_picture("maze.jp2");
  fs::create_directory("folder");
  tool({"ffmpeg", "-f", "lavfi", "-i", "sine", "-t", "1", "sound.mkv"});
  const std::pair<const char*, const char*> cases[] = {
      {"absent.jpg", "No such file"},
      {"empty.jpg", "empty"},
      {"zeros.mp4", "not a picture"},
      {"notes.png", "not a picture"},
      {"folder", "directory"},
      {"sound.mkv", "no picture or video"},
      {"unheard-of://maze", "URI"},
      {"page.jpg", "text/html"},
      {"maze.jp2", "no gdk-pixbuf decoder for image/jp2"}};
  for (const auto& [name, cause] : cases) {
    expect_fault(run_over(_i == 0 ? "out.png" : "out.mp4", command({name})), name, cause);
  }
}
END_TEST

const char* const kPictures[] = {"cut.jpg", "cut.png", "cut.gif", "cut.bmp", "cut.webp", "cut.tif"};

START_TEST(half_a_picture_is_refused) {
  enter_empty_folder();
  for (const char* interlace : {"None", "Plane"}) {
    write_picture(kPictures[_i], marked_sheet(), {"-interlace", interlace});
    cut_short(kPictures[_i]);
    expect_fault(run_over("out.png", command({kPictures[_i]})), kPictures[_i], "damaged");
  }
}
END_TEST

START_TEST(half_a_video_is_a_fault) {
  const std::pair<const char*, const char*> layouts[] = {
      {"cut.mp4", "0"}, {"cut.mp4", "faststart"}, {"cut.mkv", "0"}};
  const auto [name, flags] = layouts[_i];
  enter_empty_folder();
  write_video(name, {"-g", "1", "-movflags", flags});
  cut_short(name);
  write_file("out.mp4", kEarlier);
  // Whether the demuxer's own error reaches us depends on a race.
  for (int attempt = 0; attempt < (_i == 0 ? 20 : 1); ++attempt) {
    expect_fault(run(command({name, "-o", "out.mp4"})), name, "damaged");
  }
  ck_assert(read_file("out.mp4") == kEarlier);
}
END_TEST

START_TEST(a_picture_over_the_limit_is_refused_from_its_header) {
  enter_empty_folder();
  // The pixels that this header announces are not there, so decoding would fail in other words.
  write_picture("huge.jpg");
  std::string bytes = read_file("huge.jpg");
  write_file("huge.jpg", bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\xea\x60\xea\x60"));
  expect_fault(run_over("out.png", command({"huge.jpg"})), "huge.jpg: 60000x60000", "8192");

  for (const char* name : {"wide.png", "wide.gif", "wide.bmp", "wide.webp", "wide.tif"}) {
    tool({"convert", "-size", "8193x15", "xc:white", name});
    expect_fault(run(command({name})), name, "8193x15 is outside");
  }
  tool({"ffmpeg", "-f", "lavfi", "-i", "color=size=8200x16", "-t", "0.1", "wide.mp4"});
  expect_fault(run(command({"wide.mp4"})), "wide.mp4", "8200x16 is outside");
}
END_TEST

START_TEST(a_want_of_memory_is_not_taken_for_damage) {
  enter_empty_folder();
  write_picture("large.jpg");
  std::string bytes = read_file("large.jpg");
  // At 8192x8192, its pixels need 200 MB.
  write_file("large.jpg", bytes.replace(bytes.find("\xff\xc0") + 5, 4, {'\x20', 0, '\x20', 0}));
  expect_fault(run(Words{"prlimit", "--data=150000000"} + command({"large.jpg"})), "large.jpg",
               "too little memory");
}
END_TEST

START_TEST(the_input_is_never_overwritten) {
  enter_empty_folder();
  write_picture("maze.png");
  const std::string before = read_file("maze.png");
  fs::create_symlink("maze.png", "soft.png");
  fs::create_hard_link("maze.png", "hard.png");
  const std::string uri = "file://" + fs::absolute("maze.png").string();
  for (const char* output : {"maze.png", "./maze.png", "soft.png", "hard.png"}) {
    expect_fault(run(command({"maze.png", "-o", output})), output, "never overwritten");
    expect_fault(run(command({uri, "-o", output})), output, "never overwritten");
  }
  ck_assert(read_file("maze.png") == before);
}
END_TEST

START_TEST(a_camera_that_cannot_be_used_is_named) {
  enter_empty_folder();
  expect_fault(run_over("out.mkv", command({"/dev/video7"})), "/dev/video7", "Cannot identify");
  plug_in_camera("busy");
  expect_fault(run_over("out.mkv", command({"/dev/video0"})), "/dev/video0", "busy");
  plug_in_camera("raw");
  expect_fault(run_over("out.mkv", command({"/dev/video0", "--size", "123x456"})), "/dev/video0",
               "no such size");
}
END_TEST

START_TEST(a_missing_encoder_or_decoder_is_named) {
  enter_empty_folder();
  write_video("in.mkv", {"-c:v", "mjpeg", "-c:a", "aac"});
  // A system that has only these plugins.
  fs::create_directory("plugins");
  for (const std::string name : {"coreelements", "typefindfunctions", "playback", "matroska",
                                 "jpeg", "vpx", "videoconvertscale", "videofilter", "videobox"}) {
    const std::string file = "/libgst" + name + ".so";
    fs::create_symlink(SYSTEM_PLUGIN_DIR + file, "plugins" + file);
  }
  g_setenv("GST_PLUGIN_SYSTEM_PATH", "plugins", TRUE);
  g_setenv("GST_REGISTRY", "plugins/registry.bin", TRUE);
  expect_fault(run_over("out.mkv", command({"in.mkv"})), "out.mkv", "x264enc");
  expect_fault(run(command({"in.mkv", "-o", "out.webm"})), "in.mkv", "audio/mpeg");
  expect_route({"in.mkv"});  // with no recording, the sound is not needed
}
END_TEST

const char* const kOutputs[] = {"out.png", "out.mp4", "out.mkv", "out.webm"};

START_TEST(a_full_disk_is_named) {
  enter_empty_folder();
  write_video("in.mp4");
  fs::create_symlink("/dev/full", kOutputs[_i]);
  expect_fault(run(command({"in.mp4", "-o", kOutputs[_i]})), kOutputs[_i], "No space left");

  // A write that fails halfway through an ordinary file.
  fs::remove(kOutputs[_i]);
  const Words limited = {"env", "GST_REGISTRY_UPDATE=no", "ORC_CODE=backup", "prlimit",
                         "--fsize=3000"};
  expect_fault(run_over(kOutputs[_i], limited + command({"in.mp4"})), kOutputs[_i], "too large");
}
END_TEST

START_TEST(a_display_that_does_not_answer_is_a_fault) {
  enter_empty_folder();
  write_picture("maze.png");
  g_setenv("DISPLAY", "not a display", TRUE);
  g_setenv("XDG_RUNTIME_DIR", fs::current_path().c_str(), TRUE);
  // These two may need no display.
  g_setenv("GST_PLUGIN_FEATURE_RANK", "kmssink:NONE,glimagesink:NONE", TRUE);
  expect_fault(run(command({"maze.png"})), "window", "");
}
END_TEST

START_TEST(json_that_cannot_be_written_is_a_fault) {
  enter_empty_folder();
  write_picture("maze.png");
  expect_fault(run({"sh", "-c", R"("$MAZESOLVE_COMMAND" maze.png --json >/dev/full)"}),
               "standard output", "No space left");
}
END_TEST

int run_tests() {
  const Scratch scratch;
  return run_suite("command's faults", {{bad_usage_is_explained, std::size(kMisuses)},
                                        {what_is_no_picture_or_video_is_refused, 2},
                                        {half_a_picture_is_refused, std::size(kPictures)},
                                        {half_a_video_is_a_fault, 3},
                                        {a_picture_over_the_limit_is_refused_from_its_header},
                                        {a_want_of_memory_is_not_taken_for_damage},
                                        {the_input_is_never_overwritten},
                                        {a_camera_that_cannot_be_used_is_named},
                                        {a_missing_encoder_or_decoder_is_named},
                                        {a_full_disk_is_named, std::size(kOutputs)},
                                        {a_display_that_does_not_answer_is_a_fault},
                                        {json_that_cannot_be_written_is_a_fault}});
}

}  // namespace
}  // namespace mazesolve::test

int main() {
  return mazesolve::test::run_tests();
}
