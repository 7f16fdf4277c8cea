#include "simulate/clip.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "simulate/random.hpp"
#include "simulate/scenes.hpp"

namespace mazesolve::sim {
namespace {

const Script& script_named(std::string_view name) {
  for (const Script& script : scripts()) {
    if (name == script.info.name) return script;
  }
  throw std::invalid_argument("no scene is named " + std::string(name));
}

/// A blue counter that fills a door and leaves the middles of its cells free.
Stroke obstacle_in(const Sheet& sheet, const Wall& door) {
  constexpr float kWidest = 0.8F;     // pitches: it fits between two walls
  constexpr float kRoomTaken = 1.7F;  // times the way to the nearer cell's middle; 2 would touch it
  constexpr float kDoorFilled = 0.4F;  // of the door's width, to each side: no gap that leads past
  const Line& cells = sheet.maze().cells;
  const cv::Point2f middle = door.middle();
  const float room =
      std::min(distance(middle, cells[door.cell]), distance(middle, cells[door.other]));
  const float width = std::min(kWidest * sheet.pitch(), kRoomTaken * room);
  const cv::Point2f span = door.line.back() - door.line.front();
  const cv::Point2f reach = span * std::max(0.F, kDoorFilled - width / (2 * distance(span, {})));
  return {.from = middle - reach, .to = middle + reach, .width = width, .color = {150, 84, 36}};
}

/// A door with a way round it, or else any on the route.
std::optional<int> door_to_close(const Sheet& sheet) {
  if (const auto door = sheet.door_with_detour()) return door;
  const std::vector<int> doors = sheet.doors_on_route();
  if (doors.empty()) return {};
  return doors[doors.size() / 2];
}

/// Returns whether the edit leaves a route, and one that is plainly another.
bool prepare_edit(Stage& stage) {
  constexpr float kPlainShortcut = 0.7F;  // of the old route's length
  const Plot plot = stage.script->plot;
  Sheet sheet = *stage.first;
  stage.wall = plot == Plot::kEraser ? sheet.wall_with_shortcut() : door_to_close(sheet);
  stage.second_has_route = true;
  if (!stage.wall) return false;
  if (plot == Plot::kObstacle) {
    sheet.add(obstacle_in(sheet, sheet.maze().walls[*stage.wall]));
  } else {
    sheet.set_wall(*stage.wall, plot == Plot::kPen);
  }
  const Line route = sheet.route();
  stage.second_has_route = !route.empty();
  stage.second = std::make_shared<Sheet>(std::move(sheet));
  if (plot == Plot::kEraser) return length(route) < kPlainShortcut * length(stage.first->route());
  return stage.second_has_route;
}

}  // namespace

Verdict assess(const Moment& moment, std::span<const Point> path) {
  if (path.empty()) return moment.expect == Expect::kRoute ? Verdict::kMissing : Verdict::kRight;
  if (moment.expect == Expect::kNoPath) return Verdict::kWrongEnds;
  if (moment.expect == Expect::kSettling &&
      check_path(*moment.before, moment.shot, path) == Verdict::kRight) {
    return Verdict::kRight;
  }
  return check_path(*moment.sheet, moment.shot, path);
}

std::span<const SceneInfo> scenes() {
  static const std::vector<SceneInfo> list = [] {
    std::vector<SceneInfo> infos;
    for (const Script& script : scripts()) infos.push_back(script.info);
    return infos;
  }();
  return list;
}

Clip::Clip(std::string_view scene, const MazeSpec& maze, cv::Size size, const Look& look) {
  constexpr double kLoopsForDetours = 0.08;  // of the inner walls: most doors then have a way round
  auto stage = std::make_shared<Stage>();
  stage->script = &script_named(scene);
  const Plot plot = stage->script->plot;
  MazeSpec spec = maze;
  if (plot == Plot::kPen || plot == Plot::kObstacle) {
    spec.loops = std::max(spec.loops, kLoopsForDetours);
  }
  if (plot == Plot::kToken) spec.ends = Ends::kMarks;
  stage->first = stage->second = std::make_shared<Sheet>(spec, look);

  if (plot == Plot::kSwap) {
    ++spec.seed;
    stage->second = std::make_shared<Sheet>(spec, look);
  } else if (plot == Plot::kToken) {
    stage->route = stage->first->route();
  } else if (plot != Plot::kNone) {
    // An edit that leaves the old route good enough would show nothing: try the seed's relatives.
    constexpr int kMostTries = 8;
    for (int tries = 1; !prepare_edit(*stage) && tries < kMostTries; ++tries) {
      spec.seed = static_cast<unsigned>(scramble(spec.seed));
      stage->first = stage->second = std::make_shared<Sheet>(spec, look);
    }
  }

  cv::RNG random = seeded(maze.seed);
  stage->phase = random.uniform(0.0, kTurn);
  stage->shot.size = size;
  // In degrees, as a camera is held over a desk: nearly level, and leaning back a little.
  stage->shot.roll = random.uniform(-7.0, 7.0);
  stage->shot.tilt = random.uniform(8.0, 18.0);
  stage->shot.pan = random.uniform(-8.0, 8.0);
  stage_ = std::move(stage);
}

int Clip::frames() const {
  return stage_->script->frames;
}

Moment Clip::at(double frame) const {
  Take take{*stage_, frame, std::fmod(frame, frames()), {stage_->shot, stage_->first}};
  constexpr double kSeedsPerFrame = 64;  // fresh noise also at higher frame rates
  take.moment.shot.noise_seed = static_cast<unsigned>(std::llround(frame * kSeedsPerFrame));
  stage_->script->play(take);
  if (stage_->script->info.edits && frame >= frames() && take.frame < kGrace) {
    take.moment.expect = Expect::kSettling;  // starting over undoes the edit
    take.moment.before = at(frames() - 1).sheet;
  }
  return std::move(take.moment);
}

}  // namespace mazesolve::sim
