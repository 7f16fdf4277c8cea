// NumPy arrays in and out. Only the buffer protocol is used, so one build suits every NumPy.
#pragma once

#include <pybind11/pybind11.h>

#include <cstddef>

#include "mazesolve/image.hpp"

namespace mazesolve::python {

namespace py = pybind11;

/// An array's pixels, on loan for as long as this lives. Make and destroy it with the GIL held.
class Frame {
 public:
  enum class Access { kRead, kWrite };

  /// Raises TypeError or ValueError unless `array` is 8-bit grey, BGR or BGRA.
  Frame(py::handle array, Access access);

  [[nodiscard]] const Image& image() const { return image_; }

 private:
  py::buffer_info buffer_;
  Image image_;
};

/// A new array of `rows` x `columns` items of NumPy's `type`, copied from `items`.
py::object to_array(const void* items, std::size_t rows, std::size_t columns, const char* type);

}  // namespace mazesolve::python
