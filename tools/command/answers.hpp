// A PDF of the pages that were given, with their solutions.
#pragma once

#include <gst/gst.h>

#include <string>
#include <vector>

#include "command/document.hpp"
#include "command/page_solver.hpp"
#include "command/pdf_writer.hpp"

namespace mazesolve::command {

/// Whether the file `name` holds answers that this command wrote.
bool holds_answers(const std::string& name);

/// Every failure is thrown as a `Fault`.
class Answers {
 public:
  /// The last two must outlive it.
  Answers(const std::string& name, const Options& options, const PageSolver& solver);

  /// `frame` is the page that `results` are of, and may be drawn on.
  void add(const Document& document, int page, GstSample* frame,
           const std::vector<Result>& results);
  /// In place of a page that could not be read, so that the others keep their numbers.
  void add_notice(const std::string& text);
  /// Answers that are not `complete` replace no earlier file. With no pages, there is no file.
  void finish(bool complete);
  [[nodiscard]] bool is_broken() const { return pdf_.is_broken(); }

 private:
  std::string name_;
  const Options& options_;
  const PageSolver& solver_;
  PdfWriter pdf_;
  bool has_answers_ = false;
};

}  // namespace mazesolve::command
