// Reads a PDF through Poppler.
#pragma once

#include <cairo.h>
#include <gst/gst.h>
#include <poppler.h>

#include <memory>
#include <opencv2/core/types.hpp>
#include <optional>
#include <string>

#include "common/owned.hpp"

namespace mazesolve::command {

/// Pages count from 1. Every failure is thrown as std::runtime_error.
class PdfFile {
 public:
  /// Refuses a file that needs a password, is damaged or is too large.
  explicit PdfFile(const std::string& path);
  ~PdfFile() { g_object_unref(document_); }
  PdfFile(const PdfFile&) = delete;
  PdfFile& operator=(const PdfFile&) = delete;

  [[nodiscard]] int pages() const { return poppler_document_get_n_pages(document_); }
  /// In points, as a viewer shows the page: cropped and turned.
  [[nodiscard]] cv::Size2d size_of(int page) const;
  /// The page on white, at `dpi` or as near as the solver's limits allow. A page of which Poppler
  /// has to leave something out is refused.
  [[nodiscard]] Owned<GstSample> render(int page, std::optional<double> dpi) const;
  /// Draws a page that `render` has taken, in points, with its text and lines as they are.
  void print(int page, cairo_t* paper) const;
  /// The program that made it, or nothing.
  [[nodiscard]] std::string creator() const;

 private:
  using Page = std::unique_ptr<PopplerPage, void (*)(gpointer)>;

  [[nodiscard]] Page open_page(int page) const;

  PopplerDocument* document_ = nullptr;
};

}  // namespace mazesolve::command
