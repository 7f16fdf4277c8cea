// The extension module behind the package `mazesolve`.
#include "bindings.hpp"

PYBIND11_MODULE(_native, module) {
  module.attr("__version__") = PACKAGE_VERSION;
  mazesolve::python::bind_calibration(module);
  mazesolve::python::bind_result(module);
  mazesolve::python::bind_solver(module);
}
