#include "options.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <string>

#include "track/dictionaries.hpp"

namespace mazesolve::python {
namespace {

std::string complaint(const char* name, const std::string& wanted, py::handle value) {
  return py::str("{} must be {}, not {!r}").format(name, wanted, value);
}

template <class Type>
Type convert(const char* name, const std::string& wanted, py::handle value) {
  try {
    if (!value.is_none()) return value.cast<Type>();
  } catch (const py::cast_error&) {  // NOLINT(bugprone-empty-catch)
    // pybind11's message names neither the option nor the value.
  }
  throw py::type_error(complaint(name, wanted, value));
}

/// Two numbers, or None.
template <class Owner, class Pair>
Option<Owner> pair(const char* name, std::optional<Pair> Owner::* member) {
  return {name,
          [=](const Owner& owner) -> py::object {
            if (!(owner.*member)) return py::none();
            const auto [first, second] = *(owner.*member);
            return py::make_tuple(first, second);
          },
          [=](Owner& owner, py::handle value) {
            std::optional<Pair> given;
            if (!value.is_none()) {
              const auto [first, second] = point_from(name, value);
              given = Pair{first, second};
            }
            owner.*member = given;
          }};
}

/// A number or a flag, from `least` to `most`.
template <class Owner, class Type>
Option<Owner> number(const char* name, Type Owner::* member, const std::string& wanted,
                     double least, double most) {
  return {name, [=](const Owner& owner) { return py::cast(owner.*member); },
          [=](Owner& owner, py::handle value) {
            const auto given = convert<Type>(name, wanted, value);
            if (!(given >= least && given <= most)) {
              throw py::value_error(complaint(name, wanted, value));
            }
            owner.*member = given;
          }};
}

template <class Owner>
Option<Owner> flag(const char* name, bool Owner::* member) {
  return number(name, member, "True or False", 0, 1);
}

template <class Owner>
Option<Owner> integer(const char* name, int Owner::* member, int least, int most) {
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  return number(name, member, "a whole number from " + range, least, most);
}

template <class Owner>
Option<Owner> amount(const char* name, double Owner::* member, int most) {
  return number(name, member, "a number from 0 to " + std::to_string(most), 0, most);
}

/// `words` are in the order of the enumeration, which counts from 0.
template <class Owner, class Enum>
Option<Owner> choice(const char* name, Enum Owner::* member,
                     const std::vector<std::string>& words) {
  return {name, [=](const Owner& owner) { return py::str(words.at(std::size_t(owner.*member))); },
          [=](Owner& owner, py::handle value) {
            const auto word = std::ranges::find(words, convert<std::string>(name, "a str", value));
            if (word == words.end()) {
              throw py::value_error(complaint(name, py::str("one of {}").format(words), value));
            }
            owner.*member = static_cast<Enum>(word - words.begin());
          }};
}

Option<Settings> marker_dictionary(const char* name) {
  std::vector<std::string> names;
  names.reserve(kDictionaries.size());
  for (const DictionaryInfo& info : kDictionaries) names.emplace_back(info.name);
  return choice(name, &Settings::marker_dictionary, names);
}

/// Four points, or their eight numbers in a row as the element takes them; or None.
Option<Settings> fixed_corners(const char* name) {
  return {name,
          [](const Settings& settings) -> py::object {
            if (!settings.fixed_corners) return py::none();
            py::list corners;
            for (const auto [x, y] : *settings.fixed_corners) corners.append(py::make_tuple(x, y));
            return py::tuple(corners);
          },
          [=](Settings& settings, py::handle value) {
            if (value.is_none()) return settings.fixed_corners.reset();
            using Points = std::array<std::array<double, 2>, 4>;
            const char* const wanted = "four points";
            const bool flat = py::isinstance<py::sequence>(value) && py::len(value) == 8;
            settings.fixed_corners = std::bit_cast<std::array<Point, 4>>(
                flat ? std::bit_cast<Points>(convert<std::array<double, 8>>(name, wanted, value))
                     : convert<Points>(name, wanted, value));
          }};
}

/// A file's name, a `Calibration`, or None.
Option<Settings> calibration(const char* name) {
  return {name,
          [](const Settings& settings) {
            return py::cast(settings.calibration, py::return_value_policy::copy);
          },
          [=](Settings& settings, py::handle value) {
            if (value.is_none() || py::isinstance<Calibration>(value)) {
              settings.calibration = value.cast<std::optional<Calibration>>();
              return;
            }
            const auto path =
                convert<std::filesystem::path>(name, "a file's name or a Calibration", value);
            try {
              settings.calibration = read_calibration(path);
            } catch (const std::runtime_error& fault) {
              const py::object text =
                  py::module_::import("os").attr("fsdecode")(py::bytes(fault.what()));
              PyErr_SetObject(PyExc_ValueError, text.ptr());
              throw py::error_already_set();
            }
          }};
}

const std::vector<Option<Style>>& style_options() {
  static const std::vector<Option<Style>> options = {
      // The least has some opacity, so that 0x0000ff is not taken for blue and drawn unseen.
      number("path_color", &Style::path_color, "ARGB with an alpha, such as 0xff0000ff for blue",
             0x01000000, 0xffffffff),
      amount("path_width", &Style::path_width, 1024),
      amount("path_progress", &Style::path_progress, 1),
      flag("show_status", &Style::show_status),
      choice("view", &Style::view, {"camera", "rectified", "walls", "overlay"}),
      amount("hint_length", &Style::hint_length, 1'000'000),
  };
  return options;
}

template <class Owner>
Owner from_keywords(const std::vector<Option<Owner>>& options, const py::kwargs& keywords) {
  Owner owner;
  for (const auto& [key, value] : keywords) {
    const std::string name = py::str(key);
    const auto option = std::ranges::find(options, name, &Option<Owner>::name);
    if (option == options.end()) throw py::type_error("unexpected keyword argument '" + name + "'");
    option->set(owner, value);
  }
  return owner;
}

}  // namespace

// The ranges and words are those of the element's properties.
const std::vector<Option<Settings>>& setting_options() {
  static const std::vector<Option<Settings>> options = {
      pair("start", &Settings::start),
      pair("goal", &Settings::goal),
      pair("sheet_start", &Settings::sheet_start),
      pair("sheet_goal", &Settings::sheet_goal),
      pair("maze_size", &Settings::maze_size),
      amount("clearance", &Settings::clearance, 1'000'000),
      choice("occlusion", &Settings::occlusion, {"remember", "block"}),
      choice("detect", &Settings::detect, {"auto", "frame"}),
      choice("algorithm", &Settings::algorithm,
             {"incremental", "bfs", "dfs", "astar", "dijkstra", "wavefront", "morphology"}),
      choice("cost", &Settings::cost,
             {"walls", "soft-walls", "gradient", "color-strict", "color-fuzzy"}),
      integer("wall_cost", &Settings::wall_cost, 1, 65535),
      amount("color_tolerance", &Settings::color_tolerance, 100),
      flag("show_search", &Settings::show_search),
      integer("search_speed", &Settings::search_speed, -1, INT_MAX),
      integer("start_marker", &Settings::start_marker, -1, INT_MAX),
      integer("goal_marker", &Settings::goal_marker, -1, INT_MAX),
      marker_dictionary("marker_dictionary"),
      flag("follow_start", &Settings::follow_start),
      fixed_corners("fixed_corners"),
      calibration("calibration"),
  };
  return options;
}

Settings settings_from(const py::kwargs& keywords) {
  return from_keywords(setting_options(), keywords);
}

Style style_from(const py::kwargs& keywords) {
  return from_keywords(style_options(), keywords);
}

Point point_from(const char* name, py::handle value) {
  const auto [x, y] = convert<std::array<double, 2>>(name, "a pair of numbers", value);
  if (!std::isfinite(x) || !std::isfinite(y)) {
    throw py::value_error(complaint(name, "finite", value));
  }
  return {x, y};
}

}  // namespace mazesolve::python
