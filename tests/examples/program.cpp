#include "examples/program.hpp"

#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "solver/suite.hpp"

namespace mazesolve::test {
namespace {

namespace fs = std::filesystem;

constexpr gint64 kPatience = 120 * G_TIME_SPAN_SECOND;
constexpr gulong kPollInterval = 50 * G_TIME_SPAN_MILLISECOND;

fs::path scratch_root;

}  // namespace

Program::Program(const Words& words) {
  g_autofree gchar* unique = g_uuid_string_random();
  log_ = scratch_root / unique;
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_set_stdout_file_path(launcher, (log_ + ".out").c_str());
  g_subprocess_launcher_set_stderr_file_path(launcher, (log_ + ".err").c_str());
  g_subprocess_launcher_set_child_setup(
      launcher, [](gpointer) { prctl(PR_SET_PDEATHSIG, SIGKILL); }, nullptr, nullptr);
  std::vector<const char*> argv(words.size() + 1);
  std::transform(words.begin(), words.end(), argv.begin(), std::mem_fn(&std::string::c_str));
  g_autoptr(GError) error = nullptr;
  process_ = g_subprocess_launcher_spawnv(launcher, argv.data(), &error);
  ck_assert_msg(process_ != nullptr, "%s", error->message);
}

Program::~Program() {
  g_subprocess_force_exit(process_);
  g_object_unref(process_);
}

void Program::signal(int number) {
  g_subprocess_send_signal(process_, number);
}

Outcome Program::wait() {
  g_subprocess_wait(process_, nullptr, nullptr);
  const int status = g_subprocess_get_if_exited(process_) ? g_subprocess_get_exit_status(process_)
                                                          : -g_subprocess_get_term_sig(process_);
  return {status, out(), err()};
}

std::string Program::out() const {
  return read_file(log_ + ".out");
}

std::string Program::err() const {
  return read_file(log_ + ".err");
}

Outcome run(const Words& words) {
  return Program(words).wait();
}

std::string tool(const Words& words) {
  Outcome outcome = run(words);
  ck_assert_msg(outcome.status == 0, "%s gave %d: %.500s%.500s", words[0].c_str(), outcome.status,
                outcome.err.c_str(), outcome.out.c_str());
  return g_strstrip(outcome.out.data());
}

void wait_until(const char* what, const std::function<bool()>& condition) {
  const gint64 deadline = g_get_monotonic_time() + kPatience;
  while (!condition()) {
    ck_assert_msg(g_get_monotonic_time() < deadline, "gave up waiting until %s", what);
    g_usleep(kPollInterval);
  }
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string read_file(const std::string& path) {
  g_autofree gchar* bytes = nullptr;
  gsize size = 0;
  ck_assert_msg(g_file_get_contents(path.c_str(), &bytes, &size, nullptr), "no %s", path.c_str());
  return {bytes, size};
}

void write_file(const std::string& path, const std::string& bytes) {
  ck_assert(g_file_set_contents(path.c_str(), bytes.data(), std::ssize(bytes), nullptr));
}

Words files_here() {
  Words names;
  for (const auto& entry : fs::directory_iterator(".")) names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

Scratch::Scratch() {
  g_autofree gchar* path = g_dir_make_tmp("mazesolve-test-XXXXXX", nullptr);
  scratch_root = path;
}

Scratch::~Scratch() {
  fs::remove_all(scratch_root);
}

void enter_empty_folder() {
  std::string path = scratch_root / "XXXXXX";
  fs::current_path(g_mkdtemp(path.data()));
  g_setenv("SIMULATED_CAMERA", (path + ".camera").c_str(), TRUE);
}

void plug_in_camera(const std::string& description) {
  write_file(g_getenv("SIMULATED_CAMERA"), description);
}

void unplug_camera() {
  fs::remove(g_getenv("SIMULATED_CAMERA"));
}

}  // namespace mazesolve::test
