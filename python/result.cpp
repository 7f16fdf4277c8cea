// A result's fields as Python values. What the element's message leaves out is None.
#include "mazesolve/result.hpp"

#include <optional>
#include <span>
#include <string_view>

#include "arrays.hpp"
#include "bindings.hpp"
#include "gil.hpp"
#include "mazesolve/wall_map.hpp"

namespace mazesolve::python {
namespace {

/// A `WallMap` whose pixels Python owns.
struct ArrayMap {
  py::object image;
  double resolution;
  Point origin;
};

py::object to_python(Point point) {
  return py::make_tuple(point.x, point.y);
}

py::object to_python(const std::optional<Point>& point) {
  return point ? to_python(*point) : py::none();
}

py::object to_python(std::span<const Point> points) {
  static_assert(sizeof(Point) == 2 * sizeof(double));
  return points.empty() ? py::none() : to_array(points.data(), points.size(), 2, "float64");
}

py::object to_python(std::string_view text) {
  return text.empty() ? py::object(py::none()) : py::str(text.data(), text.size());
}

/// A getter for a member that needs `to_python`.
template <class Owner, class Type>
auto converted(Type Owner::* member) {
  return [member](const Owner& owner) { return to_python(owner.*member); };
}

py::object corners_of(const Result& result) {
  return result.scene ? to_python(result.corners) : py::none();
}

py::object homography_of(const Result& result) {
  return result.scene ? to_array(result.homography.data(), 3, 3, "float64") : py::none();
}

py::object map_of(const Result& result) {
  std::optional<WallMap> map;
  {
    const WithoutGil released;
    map = wall_map(result);
  }
  if (!map) return py::none();
  return py::cast(ArrayMap{to_array(map->pixels.data(), map->height, map->width, "uint8"),
                           map->resolution, map->origin});
}

py::str describe(const Result& result) {
  return py::str("<mazesolve.Result state={!r} reason={!r} length={:g}>")
      .format(name(result.state), to_python(name(result.reason)), result.length);
}

}  // namespace

void bind_result(py::module_& module) {
  py::class_<ArrayMap> map(module, "WallMap", "The maze from straight above, with its scale.");
  map.def_readonly("image", &ArrayMap::image)
      .def_readonly("resolution", &ArrayMap::resolution)
      .def_property_readonly("origin", converted(&ArrayMap::origin));
  map.attr("WALL") = WallMap::kWall;
  map.attr("OUTSIDE") = WallMap::kOutside;
  map.attr("FLOOR") = WallMap::kFloor;

  py::class_<Result>(module, "Result", "What is known about the maze in one frame.")
      .def_property_readonly("state", [](const Result& r) { return name(r.state); })
      .def_property_readonly("reason", [](const Result& r) { return to_python(name(r.reason)); })
      .def_property_readonly("hint", [](const Result& r) { return to_python(hint(r.reason)); })
      .def_readonly("maze_id", &Result::maze_id)
      .def_readonly("route_id", &Result::route_id)
      .def_readonly("width", &Result::width)
      .def_readonly("height", &Result::height)
      .def_property_readonly("corners", corners_of)
      .def_property_readonly("homography", homography_of)
      .def_property_readonly("start", converted(&Result::start))
      .def_property_readonly("goal", converted(&Result::goal))
      .def_property_readonly("spot", converted(&Result::spot))
      .def_property_readonly(
          "heading", [](const Result& r) { return r.heading ? py::cast(*r.heading) : py::none(); })
      .def_property_readonly("path", converted(&Result::path))
      .def_property_readonly("sheet_path", converted(&Result::sheet_path))
      .def_readonly("length", &Result::length)
      .def_readonly("seen_length", &Result::seen_length)
      .def_readonly("crosses_walls", &Result::crosses_walls)
      .def_readonly("expanded", &Result::expanded)
      .def_property_readonly("trail", converted(&Result::trail))
      .def_property_readonly("trail_state", [](const Result& r) { return name(r.trail_state); })
      .def_readonly("trail_progress", &Result::trail_progress)
      .def("wall_map", map_of, "The walls as an image with its scale; None without a maze.")
      .def("__repr__", describe);
}

}  // namespace mazesolve::python
