#include "kiosk/director.hpp"

#include <format>
#include <utility>

#include "kiosk/config.hpp"

namespace mazesolve::kiosk {

Director::Director(GstElement* solver, const std::vector<Entry>& properties)
    : solver_(solver),
      resting_{{"algorithm", "incremental"}, {"hint-length", "4"},  {"path-progress", "0"},
               {"pointer-mode", "trace"},    {"search-speed", "3"}, {"show-search", "false"},
               {"show-status", "true"},      {"view", "camera"}} {
  for (const Entry& entry : properties) {
    set_property(solver, entry);
    if (resting_.contains(entry.key)) resting_[entry.key] = entry.value;
  }
  rest();
}

void Director::follow(const Visit& visit, int search_speed) {
  const Game& game = visit.game();
  Values values{{"search-speed", std::to_string(search_speed)}};
  // Fast enough for a search to end within its round.
  if (visit.stage() == Stage::kDemonstration) values["search-speed"] = "20";
  if (game.hint_left == Seconds()) values["hint-length"] = "0";
  if (visit.is_zoomed()) values["view"] = "rectified";
  if (game.revealed) values["path-progress"] = std::format("{}", game.path_progress);
  if (game.search != nullptr) {
    values["algorithm"] = game.search->name;
    values["show-search"] = "true";
    values["path-progress"] = "1";  // the element holds the path back until the search ends
  }
  if (visit.sight().state == "no-ends") {
    values["pointer-mode"] = "ends";
    values["show-status"] = "false";  // the prompt says it
  } else if (visit.tool() != Tool::kNone) {
    values["pointer-mode"] = visit.tool() == Tool::kDraw ? "draw" : "erase";
  } else if (visit.on_second_screen() || visit.stage() == Stage::kDemonstration) {
    values["pointer-mode"] = "none";
  }
  apply(std::move(values));
}

void Director::rest() {
  apply({{"hint-length", "0"}, {"pointer-mode", "none"}});
}

int Director::usual_search_speed() const {
  return static_cast<int>(g_ascii_strtoll(resting_.at("search-speed").c_str(), nullptr, 0));
}

void Director::apply(Values values) {
  values.insert(resting_.begin(), resting_.end());
  const auto set = [&](const std::string& name) {
    if (std::exchange(applied_[name], values[name]) == values[name]) return;
    gst_util_set_object_arg(G_OBJECT(solver_), name.c_str(), values[name].c_str());
  };
  // A frame may pass between any two of these, and must not show the path early.
  if (values["show-search"] == "true") set("show-search");
  for (const auto& [name, value] : values) set(name);
}

}  // namespace mazesolve::kiosk
