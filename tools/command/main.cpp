// The mazesolve command: solves a picture, a video, a URI or a camera.

#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "command/job.hpp"
#include "command/maze_page.hpp"
#include "command/options.hpp"
#include "command/plan.hpp"
#include "command/report.hpp"
#include "support/plugin.hpp"

namespace mazesolve::command {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// A pipe whose other end has stalled cannot be stopped in good order, so an alarm ends the wait.
void interrupt(int /*signal*/) {
  if (interrupted == 0) alarm(2 * kStopPatience.count());
  interrupted = 1;
}

ExitStatus solve(const Options& options) {
  const Plan plan = make_plan(options);
  start_gstreamer(plan.needs_other_plugins);

  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, interrupt);
    // An ignored SIGHUP stays so, as nohup expects.
    if (signal == SIGHUP && before == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  const Tally tally = Job(options, plan).run(interrupted);
  if (!options.json) print_line(options.input + ": " + summary(tally));
  const bool found = options.map ? tally.scene != nullptr : tally.solved > 0;
  return found ? kSuccess : kNoneFound;
}

ExitStatus list_cameras() {
  start_gstreamer();
  const std::vector<Camera> cameras = find_cameras();
  for (const Camera& camera : cameras) print_line(summary(camera));
  if (cameras.empty()) complain("no camera was found");
  return cameras.empty() ? kNoneFound : kSuccess;
}

ExitStatus run(const Options& options) {
  if (options.version) {
    print_line(PACKAGE " " PACKAGE_VERSION);
  } else if (options.list_cameras) {
    return list_cameras();
  } else if (options.print) {
    print_maze(*options.print);
  } else {
    return solve(options);
  }
  return kSuccess;
}

}  // namespace
}  // namespace mazesolve::command

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "");
  // A closed pipe or a file size limit then fails the write, and the recording is still closed.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  int status = mazesolve::command::kFault;
  try {
    status = mazesolve::command::run(mazesolve::command::parse_options(argc, argv));
  } catch (const std::exception& error) {
    mazesolve::command::complain(error.what());
  }
  std::_Exit(status);  // a window's threads still run, and all output has been flushed
}
