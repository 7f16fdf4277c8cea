// A calibration from the arrays that OpenCV gives, for those who have no file.
#include "mazesolve/calibration.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <vector>

#include "bindings.hpp"

namespace mazesolve::python {

namespace py = pybind11;

namespace {

std::vector<double> flattened(py::handle array) {
  return py::module_::import("numpy")
      .attr("asarray")(array, "float64")
      .attr("ravel")()
      .cast<std::vector<double>>();
}

Calibration from_arrays(py::handle camera_matrix, py::handle distortion, std::array<int, 2> size,
                        bool fisheye) {
  const std::vector<double> matrix = flattened(camera_matrix);
  if (matrix.size() != 9) throw py::value_error("camera_matrix must be 3x3");
  Calibration calibration{.width = size[0],
                          .height = size[1],
                          .focal_length = {matrix[0], matrix[4]},
                          .principal_point = {matrix[2], matrix[5]},
                          .model = fisheye ? LensModel::kFisheye : LensModel::kPinhole};
  std::vector<double> terms = flattened(distortion);
  while (!terms.empty() && terms.back() == 0) terms.pop_back();
  if (terms.size() > (fisheye ? 4 : calibration.distortion.size())) {
    throw py::value_error("distortion has at most 12 coefficients, and a fisheye's 4");
  }
  std::ranges::copy(terms, calibration.distortion.begin());
  return calibration;
}

}  // namespace

void bind_calibration(py::module_& module) {
  py::class_<Calibration>(module, "Calibration", "A lens, as cv2.calibrateCamera describes it.")
      .def(py::init(&from_arrays), py::arg("camera_matrix"), py::arg("distortion"), py::kw_only(),
           py::arg("size") = py::make_tuple(0, 0), py::arg("fisheye") = false);
}

}  // namespace mazesolve::python
