#include "examples/command.hpp"

#include <json-glib/json-glib.h>

#include <algorithm>

#include "simulate/oracle.hpp"
#include "solver/suite.hpp"

namespace mazesolve::test {

Words command(const Words& arguments) {
  return Words{g_getenv("MAZESOLVE_COMMAND")} + arguments;
}

std::vector<Point> points_in(const std::string& lines, const char* field) {
  const std::string last = lines.substr(lines.rfind('\n', lines.size() - 2) + 1);
  g_autoptr(JsonNode) root = json_from_string(last.c_str(), nullptr);
  ck_assert_msg(root != nullptr, "not JSON: %.200s", last.c_str());
  JsonObject* result = json_node_get_object(root);
  ck_assert_msg(json_object_has_member(result, field), "no %s in %.900s", field, last.c_str());
  JsonArray* numbers = json_object_get_array_member(result, field);
  std::vector<Point> points;
  for (guint i = 0; i + 1 < json_array_get_length(numbers); i += 2) {
    points.push_back(
        {json_array_get_double_element(numbers, i), json_array_get_double_element(numbers, i + 1)});
  }
  return points;
}

void expect_route(const Words& arguments, const sim::Sheet& sheet, double scale) {
  std::vector<Point> path = points_in(tool(command(Words{"--json"} + arguments)), "path");
  for (Point& point : path) point = {(point.x + 0.5) / scale - 0.5, (point.y + 0.5) / scale - 0.5};
  ck_assert_str_eq(name(check_path(sheet, path)).data(), name(sim::Verdict::kRight).data());
}

void expect_fault(const Outcome& outcome, const std::string& subject, const std::string& cause) {
  const std::string& err = outcome.err;
  ck_assert_msg(outcome.status == 2 && std::count(err.begin(), err.end(), '\n') == 1 &&
                    contains(err, subject) && contains(err, cause),
                "expected '%s' and '%s', but got status %d and: %.900s", subject.c_str(),
                cause.c_str(), outcome.status, err.c_str());
}

}  // namespace mazesolve::test
