// The fields of `Settings` and `Style` under their Python names.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <vector>

#include "mazesolve/settings.hpp"

namespace mazesolve::python {

namespace py = pybind11;

template <class Owner>
struct Option {
  const char* name;
  std::function<py::object(const Owner&)> get;
  /// Raises TypeError or ValueError, which names the option, and then changes nothing.
  std::function<void(Owner&, py::handle)> set;
};

const std::vector<Option<Settings>>& setting_options();

/// The defaults, but for `keywords`. They raise as `Option::set` does, or TypeError for a name.
Settings settings_from(const py::kwargs& keywords);
Style style_from(const py::kwargs& keywords);

/// Any sequence of two finite numbers. An error names the argument `name`.
Point point_from(const char* name, py::handle value);

}  // namespace mazesolve::python
