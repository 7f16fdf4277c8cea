// The mazesolve command: solves pictures, PDFs, videos, a URI or a camera.

#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "command/batch.hpp"
#include "command/job.hpp"
#include "command/maze_page.hpp"
#include "command/options.hpp"
#include "command/report.hpp"
#include "support/plugin.hpp"

namespace mazesolve::command {
namespace {

Interruption interrupted = 0;

/// A pipe whose other end has stalled cannot be stopped in good order, so an alarm ends the wait.
void interrupt(int /*signal*/) {
  if (interrupted == 0) alarm(2 * kStopPatience.count());
  interrupted = 1;
}

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, interrupt);
    // An ignored SIGHUP stays so, as nohup expects.
    if (signal == SIGHUP && before == SIG_IGN) std::signal(signal, SIG_IGN);
  }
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
    catch_interruptions();
    print_mazes(*options.print, interrupted);
  } else {
    Batch batch(options, interrupted);
    catch_interruptions();
    return batch.run();
  }
  return kSuccess;
}

}  // namespace
}  // namespace mazesolve::command

int main(int argc, char** argv) {
  std::setlocale(LC_CTYPE, "");
  std::setlocale(LC_MESSAGES, "");  // for the captions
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
