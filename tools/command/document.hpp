// A picture or a PDF, as the frames that are solved.
#pragma once

#include <gst/gst.h>

#include <optional>
#include <string>

#include "command/input.hpp"
#include "command/options.hpp"
#include "command/pdf_file.hpp"
#include "common/owned.hpp"

namespace mazesolve::command {

/// For one file, in one run; and of `--print`.
inline constexpr int kMostPages = 1000;

/// Pages count from 1, and a picture has one. Every failure is thrown as a `Fault`.
class Document {
 public:
  /// Both arguments must outlive it.
  Document(const Input& input, const Options& options);

  /// Those that the user has chosen.
  [[nodiscard]] PageRange pages() const { return pages_; }
  /// For an output that has room for no more.
  [[nodiscard]] int only_page() const;
  /// After `--size` and `--mirror`. It may be drawn on.
  [[nodiscard]] Owned<GstSample> frame_of(int page) const;
  [[nodiscard]] const std::string& name() const { return input_.name; }
  /// As messages call it.
  [[nodiscard]] std::string name_of(int page) const;
  /// Null for a picture.
  [[nodiscard]] const PdfFile* pdf() const { return pdf_ ? &*pdf_ : nullptr; }

 private:
  [[nodiscard]] Owned<GstSample> decode_picture() const;

  const Input& input_;
  const Options& options_;
  std::optional<PdfFile> pdf_;
  PageRange pages_{1, 1};
};

}  // namespace mazesolve::command
