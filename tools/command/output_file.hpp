// Writes a file without putting an earlier one of that name at risk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mazesolve::command {

/// A new file is written in place, so that a recording is found under its name even after a crash.
/// Over an earlier one, a draft is written beside it. What is neither committed nor kept is
/// removed. Every failure is thrown as a `Fault`.
class OutputFile {
 public:
  explicit OutputFile(const std::string& name);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Where to write.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  [[nodiscard]] bool replaces_another() const { return draft_ != target_; }
  /// Writes the whole draft.
  void write(std::string_view bytes) const;
  /// Puts the draft in place of the earlier file, or else keeps it and throws.
  void commit();
  /// Leaves the draft where it is.
  void keep() { discard_ = false; }

 private:
  std::string name_;
  std::filesystem::path target_;  ///< with links followed
  std::filesystem::path draft_;
  bool discard_ = true;
};

/// The file name's ending in lower case, with its dot.
std::string ending_of(const std::string& name);

}  // namespace mazesolve::command
