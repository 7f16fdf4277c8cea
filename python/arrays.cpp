#include "arrays.hpp"

#include <algorithm>
#include <climits>
#include <cstring>
#include <string>

namespace mazesolve::python {
namespace {

py::buffer_info borrow(py::handle array) {
  if (!py::isinstance<py::buffer>(array)) {
    throw py::type_error(std::string("a frame must be a NumPy array, not ") +
                         Py_TYPE(array.ptr())->tp_name);
  }
  py::buffer_info buffer = py::reinterpret_borrow<py::buffer>(array).request();
  if (buffer.format != "B") {
    const py::object type = py::getattr(array, "dtype", py::str(buffer.format));
    throw py::type_error(py::str("a frame must be of uint8, not {}").format(type));
  }
  return buffer;
}

Image describe(const py::buffer_info& buffer) {
  const py::ssize_t depth = buffer.ndim == 2 ? 1 : buffer.ndim == 3 ? buffer.shape[2] : 0;
  if (depth != 1 && depth != 3 && depth != 4) {
    throw py::value_error(
        "a frame's shape must be (height, width), or (height, width, channels) with 1, 3 or 4");
  }
  // The solver refuses a side that is too long, and this keeps it so.
  const auto side = [&](int axis) { return std::min<py::ssize_t>(buffer.shape[axis], INT_MAX); };
  Image image{.width = static_cast<int>(side(1)),
              .height = static_cast<int>(side(0)),
              .model = depth == 1 ? ColorModel::kGray : ColorModel::kRgb};
  const py::ssize_t down = buffer.strides[0];
  const py::ssize_t across = buffer.strides[1];
  if (buffer.size > 0 && (down == 0 || across < 1 || across > INT_MAX / kMaxFrameSide)) {
    throw py::value_error("this view of a frame cannot be read in place: pass frame.copy()");
  }
  const auto channel = [&](int index) {
    auto* first = static_cast<std::uint8_t*>(buffer.ptr);
    return Channel{.data = index == 0 ? first : first + index * buffer.strides[2],
                   .row_stride = down,
                   .pixel_stride = static_cast<int>(across)};
  };
  image.channels = depth == 1 ? std::array<Channel, 3>{channel(0)}
                              : std::array{channel(2), channel(1), channel(0)};
  if (depth == 4) image.alpha = channel(3);
  return image;
}

}  // namespace

Frame::Frame(py::handle array, Access access) : buffer_(borrow(array)), image_(describe(buffer_)) {
  if (access == Access::kWrite && buffer_.readonly) {
    throw py::value_error("the frame is read-only: draw on frame.copy()");
  }
}

py::object to_array(const void* items, std::size_t rows, std::size_t columns, const char* type) {
  // Never released, as the interpreter ends before static objects do.
  static py::handle empty;
  if (!empty) empty = py::object(py::module_::import("numpy").attr("empty")).release();
  py::object array = empty(py::make_tuple(rows, columns), type);
  const py::buffer_info buffer = py::buffer(array).request(true);
  std::memcpy(buffer.ptr, items, buffer.size * buffer.itemsize);
  return array;
}

}  // namespace mazesolve::python
