// The parts of the module. mazesolve/_native.pyi declares the same names, with their types.
#pragma once

#include <pybind11/pybind11.h>

namespace mazesolve::python {

/// `Calibration`.
void bind_calibration(pybind11::module_& module);
/// `Result` and `WallMap`.
void bind_result(pybind11::module_& module);
/// `Solver`, `solve` and `draw`.
void bind_solver(pybind11::module_& module);

}  // namespace mazesolve::python
