#include "command/output_file.hpp"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "command/fault.hpp"

namespace mazesolve::command {

namespace fs = std::filesystem;

namespace {

bool reaches_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool synced = fsync(file) == 0;
  return close(file) == 0 && synced;
}

}  // namespace

OutputFile::OutputFile(const std::string& name) : name_(name), target_(name), draft_(name) {
  const int fresh = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (fresh >= 0) {
    close(fresh);
    return;
  }
  if (errno != EEXIST || access(name.c_str(), W_OK) != 0) throw Fault(name, g_strerror(errno));
  const fs::file_status earlier = fs::status(target_);
  if (fs::is_directory(earlier)) throw Fault(name, g_strerror(EISDIR));
  if (!fs::is_regular_file(earlier)) {  // a pipe or a device has nothing to lose
    keep();
    return;
  }

  target_ = fs::canonical(target_);
  const std::string ending = fs::path(name).extension();
  std::string pattern = fs::path(target_).replace_extension(".part-XXXXXX" + ending);
  const int draft = mkstemps(pattern.data(), static_cast<int>(ending.size()));
  if (draft < 0) throw Fault(name, g_strerror(errno));
  close(draft);
  draft_ = pattern;
  std::error_code unsupported;  // on a memory stick, say
  fs::permissions(draft_, earlier.permissions(), unsupported);
}

OutputFile::~OutputFile() {
  if (discard_) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) const {
  std::FILE* file = std::fopen(draft_.c_str(), "wb");
  if (file == nullptr) throw Fault(name_, g_strerror(errno));
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) != 0 || !written) throw Fault(name_, g_strerror(errno));
}

void OutputFile::commit() {
  keep();  // whatever follows, the work is finished and must not be lost
  if (!replaces_another()) return;
  // Without this, a power cut may leave neither file.
  if (!reaches_disk(draft_) || std::rename(draft_.c_str(), target_.c_str()) != 0) {
    const std::string cause = g_strerror(errno);
    throw Fault(name_, cause + "; the output is in " + draft_.string());
  }
}

std::string ending_of(const std::string& name) {
  g_autofree gchar* ending = g_ascii_strdown(fs::path(name).extension().c_str(), -1);
  return ending;
}

}  // namespace mazesolve::command
