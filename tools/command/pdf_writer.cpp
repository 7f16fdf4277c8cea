#include "command/pdf_writer.hpp"

#include <cairo-pdf.h>
#include <glib.h>

#include <cerrno>
#include <memory>
#include <utility>

#include "command/fault.hpp"

namespace mazesolve::command {

PdfWriter::PdfWriter(const std::string& name, const char* creator)
    : name_(name), file_(name), stream_(std::fopen(file_.draft().c_str(), "wbe")) {
  if (stream_ == nullptr) throw Fault(name, g_strerror(errno));
  surface_ = cairo_pdf_surface_create_for_stream(write, this, kA4.width, kA4.height);
  cairo_pdf_surface_set_metadata(surface_, CAIRO_PDF_METADATA_CREATOR, creator);
}

PdfWriter::~PdfWriter() {
  cairo_surface_destroy(surface_);
  if (stream_ != nullptr) std::fclose(stream_);
}

cairo_status_t PdfWriter::write(void* writer, const unsigned char* bytes, unsigned size) {
  auto& self = *static_cast<PdfWriter*>(writer);
  // Cairo's status could not say why, so `check` does.
  if (self.write_error_ == 0 && std::fwrite(bytes, 1, size, self.stream_) != size) {
    self.write_error_ = errno;
  }
  return CAIRO_STATUS_SUCCESS;
}

bool PdfWriter::is_broken() const {
  return write_error_ != 0 || cairo_surface_status(surface_) != CAIRO_STATUS_SUCCESS;
}

void PdfWriter::check() const {
  if (write_error_ != 0) throw Fault(name_, g_strerror(write_error_));
  const cairo_status_t status = cairo_surface_status(surface_);
  if (status != CAIRO_STATUS_SUCCESS) throw Fault(name_, cairo_status_to_string(status));
}

void PdfWriter::add_page(cv::Size2d size, const std::function<void(cairo_t*)>& draw) {
  cairo_pdf_surface_set_size(surface_, size.width, size.height);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> page(cairo_create(surface_),
                                                                cairo_destroy);
  draw(page.get());
  cairo_surface_show_page(surface_);
  check();
  if (const cairo_status_t status = cairo_status(page.get()); status != CAIRO_STATUS_SUCCESS) {
    throw Fault(name_, cairo_status_to_string(status));
  }
}

OutputFile& PdfWriter::finish() {
  cairo_surface_finish(surface_);
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) write_error_ = errno;
  check();
  return file_;
}

}  // namespace mazesolve::command
