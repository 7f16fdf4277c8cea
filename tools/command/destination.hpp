// Where each input's output goes, and what it may replace.
#pragma once

#include <sys/types.h>

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "command/input.hpp"
#include "command/options.hpp"

namespace mazesolve::command {

/// Every refusal is thrown as a `Fault`.
class Destination {
 public:
  /// `options` must outlive it.
  explicit Destination(const Options& options);

  /// Whether `-o` names one PDF for the answers to all inputs.
  [[nodiscard]] bool is_pdf() const;
  /// The file for the next input: the one that was named, or a name of its own in the folder.
  std::optional<std::string> output_for(const Input& input);
  /// Makes the folder, if there is one and it is missing.
  void prepare() const;

 private:
  std::string name_in_folder(const Input& input);
  void spare_inputs(const std::string& name) const;

  const Options& options_;
  bool is_folder_ = false;
  std::set<std::pair<dev_t, ino_t>> inputs_;
  std::set<std::string> taken_;  ///< in lower case, which is all the same to some file systems
};

}  // namespace mazesolve::command
