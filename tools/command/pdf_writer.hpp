// Writes a PDF through Cairo, a page at a time.
#pragma once

#include <cairo.h>

#include <cstdio>
#include <functional>
#include <opencv2/core/types.hpp>
#include <string>

#include "command/output_file.hpp"

namespace mazesolve::command {

inline constexpr double kPointsPerMillimetre = 72 / 25.4;
inline const cv::Size2d kA4(210 * kPointsPerMillimetre, 297 * kPointsPerMillimetre);

/// Every failure is thrown as a `Fault`. Unless it is finished, nothing is left of it.
class PdfWriter {
 public:
  PdfWriter(const std::string& name, const char* creator);
  ~PdfWriter();
  PdfWriter(const PdfWriter&) = delete;
  PdfWriter& operator=(const PdfWriter&) = delete;

  /// `size` and what `draw` draws are in points, from the top left.
  void add_page(cv::Size2d size, const std::function<void(cairo_t*)>& draw);
  /// Whether a fault has made all further pages futile.
  [[nodiscard]] bool is_broken() const;
  /// Completes the draft, which the caller then commits or keeps.
  OutputFile& finish();

 private:
  static cairo_status_t write(void* writer, const unsigned char* bytes, unsigned size);
  void check() const;

  std::string name_;
  OutputFile file_;
  std::FILE* stream_ = nullptr;  ///< to the draft, until that is finished
  int write_error_ = 0;          ///< an `errno`
  cairo_surface_t* surface_ = nullptr;
};

}  // namespace mazesolve::command
