// Solves pictures and pages as the element would, but with no pipeline.
#pragma once

#include <gst/gst.h>

#include <vector>

#include "command/options.hpp"
#include "mazesolve/mazesolve.hpp"
#include "solve/options.hpp"

namespace mazesolve::command {

class PageSolver {
 public:
  /// GStreamer has been started. Throws `Fault` for a property that will not do.
  explicit PageSolver(const Options& options);

  /// One result, or with `--all` one for each maze if there are any. Throws std::runtime_error.
  [[nodiscard]] std::vector<Result> solve(GstSample* frame) const;
  void paint(GstSample* frame, std::vector<Result> results) const;

  /// The element's, as the user has set them.
  [[nodiscard]] const mazesolve::Options& properties() const { return properties_; }

 private:
  mazesolve::Options properties_;
  bool all_;
};

}  // namespace mazesolve::command
