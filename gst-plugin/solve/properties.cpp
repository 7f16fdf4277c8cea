#include "solve/properties.hpp"

#include <optional>
#include <stdexcept>

#include "track/dictionaries.hpp"

namespace mazesolve {
namespace {

constexpr double kMaxPathWidth = 1024;       // pixels: wider than any corridor
constexpr double kMaxClearance = 1e6;        // millimetres: a kilometre, beyond any arena
constexpr double kMaxHintLength = 1e6;       // pitches: longer than any route
constexpr int kMaxWallCost = 65535;          // floor pixels: as good as impassable
constexpr double kMaxColorDifference = 100;  // the CIE scale's end

bool is_valid(Point /*point*/) {
  return true;  // one that is off the maze is never pinned
}

bool is_valid(Millimetres size) {
  return size.width > 0 && size.height > 0;
}

/// An array of two numbers of `type`, or an empty one.
template <typename Pair>
Property pair(std::optional<Pair> Settings::* member, Label label, GType type) {
  GParamSpec* item = type == G_TYPE_INT
                         ? g_param_spec_int("item", "Item", "One of the two", G_MININT, G_MAXINT, 0,
                                            kPropertyFlags)
                         : g_param_spec_double("item", "Item", "One of the two", -G_MAXFLOAT,
                                               G_MAXFLOAT, 0, kPropertyFlags);
  return {gst_param_spec_array(label.name, label.nick, label.blurb, item, kPropertyFlags),
          [=](Options& options, const GValue* array) {
            const guint size = gst_value_array_get_size(array);
            std::optional<Pair> given;
            if (size == 2) given = Pair{number_at(array, 0), number_at(array, 1)};
            if (size != 0 && !(given && is_valid(*given))) return false;
            options.*member = given;
            return true;
          },
          [=](const Options& options, GValue* array) {
            if (!(options.*member)) return;
            const auto [first, second] = *(options.*member);
            append_number(array, type, first);
            append_number(array, type, second);
          }};
}

/// An array of the x and y of four points, or an empty one.
Property corners(Label label) {
  GParamSpec* item =
      g_param_spec_int("item", "Item", "A coordinate", G_MININT, G_MAXINT, 0, kPropertyFlags);
  return {gst_param_spec_array(label.name, label.nick, label.blurb, item, kPropertyFlags),
          [](Options& options, const GValue* array) {
            const guint size = gst_value_array_get_size(array);
            if (size != 0 && size != 8) return false;
            options.fixed_corners.reset();
            if (size == 0) return true;
            for (guint i = 0; Point& corner : options.fixed_corners.emplace()) {
              corner = {number_at(array, i), number_at(array, i + 1)};
              i += 2;
            }
            return true;
          },
          [](const Options& options, GValue* array) {
            if (!options.fixed_corners) return;
            for (const Point corner : *options.fixed_corners) {
              append_number(array, G_TYPE_INT, corner.x);
              append_number(array, G_TYPE_INT, corner.y);
            }
          }};
}

/// The file is read when the property is set.
Property calibration(Label label) {
  return {g_param_spec_string(label.name, label.nick, label.blurb, nullptr, kPropertyFlags),
          [](Options& options, const GValue* value) {
            const char* name = g_value_get_string(value);
            options.calibration_file = name != nullptr ? name : "";
            options.calibration_fault.clear();
            options.calibration.reset();
            if (options.calibration_file.empty()) return true;
            try {
              options.calibration = read_calibration(options.calibration_file);
            } catch (const std::exception& fault) {
              options.calibration_fault = fault.what();
              // The solver refuses this one: no route is better than a bent one.
              options.calibration.emplace();
            }
            return true;
          },
          [](const Options& options, GValue* value) {
            const std::string& name = options.calibration_file;
            g_value_set_string(value, name.empty() ? nullptr : name.c_str());
          }};
}

std::vector<Property> robot_properties() {
  std::vector<Choice<MarkerDictionary>> dictionaries;
  dictionaries.reserve(kDictionaries.size());
  for (const DictionaryInfo& info : kDictionaries) {
    dictionaries.push_back(
        {static_cast<MarkerDictionary>(dictionaries.size()), info.name, info.name});
  }
  return {
      Property::integer(
          &Options::start_marker,
          {"start-marker", "Start marker",
           "The number of the marker that is the start, and is followed; -1 for none"},
          -1, G_MAXINT),
      Property::integer(&Options::goal_marker,
                        {"goal-marker", "Goal marker",
                         "The number of the marker that is the goal, and is followed; -1 for none"},
                        -1, G_MAXINT),
      Property::choice(
          &Options::marker_dictionary,
          {"marker-dictionary", "Marker dictionary", "The ArUco or AprilTag family of the markers"},
          "GstMazeMarkerDictionary", dictionaries),
      Property::flag(&Options::follow_start,
                     {"follow-start", "Follow start",
                      "Follow the ball or the robot that lies at the given or clicked start"}),
      corners({"fixed-corners", "Fixed corners",
               "The maze's corners under a fixed camera, as <x0,y0,...,x3,y3> in frame pixels, "
               "clockwise from the origin"}),
      calibration({"calibration", "Calibration",
                   "The camera's calibration file, as OpenCV or ROS writes it"}),
  };
}

std::vector<Property> end_properties() {
  return {
      pair(&Options::start,
           {"start", "Start", "The route's start as <x,y> in frame pixels; empty for automatic"},
           G_TYPE_INT),
      pair(&Options::goal,
           {"goal", "Goal", "The route's goal as <x,y> in frame pixels; empty for automatic"},
           G_TYPE_INT),
      pair(&Options::sheet_start,
           {"sheet-start", "Sheet start",
            "The start as <x,y> in sheet coordinates; wins over start"},
           G_TYPE_DOUBLE),
      pair(&Options::sheet_goal,
           {"sheet-goal", "Sheet goal", "The goal as <x,y> in sheet coordinates; wins over goal"},
           G_TYPE_DOUBLE),
      Property::choice(
          &Options::pointer_mode, {"pointer-mode", "Pointer mode", "What clicks and touches do"},
          "GstMazePointerMode",
          {{PointerMode::kAuto, "auto", "Set the ends of a maze that does not show its own"},
           {PointerMode::kEnds, "ends", "Set the start, then the goal"},
           {PointerMode::kDraw, "draw", "Drag to add a wall"},
           {PointerMode::kErase, "erase", "Drag to remove walls"},
           {PointerMode::kNone, "none", "Nothing"},
           {PointerMode::kTrace, "trace", "Drag to extend the player's trail"}}),
  };
}

std::vector<Property> maze_properties() {
  return {
      pair(&Options::maze_size,
           {"maze-size", "Maze size",
            "The maze's real <width,height> in millimetres, which become the sheet's unit"},
           G_TYPE_INT),
      Property::amount(
          &Options::clearance,
          {"clearance", "Clearance",
           "A robot's half-width in millimetres: narrower gaps are closed; needs maze-size"},
          kMaxClearance),
      Property::choice(
          &Options::occlusion,
          {"occlusion", "Occlusion", "What becomes of the parts that cannot be seen now"},
          "GstMazeOcclusion",
          {{Occlusion::kRemember, "remember", "They are as they were last seen"},
           {Occlusion::kBlock, "block", "No route leads through them"}}),
      Property::choice(&Options::detect, {"detect", "Detect", "Where the maze is"}, "GstMazeDetect",
                       {{Detect::kAuto, "auto", "Find it and correct its perspective"},
                        {Detect::kFrame, "frame", "It is the whole frame, pixel for pixel"}}),
  };
}

std::vector<Property> search_properties() {
  return {
      Property::choice(
          &Options::algorithm, {"algorithm", "Algorithm", "How the route is searched for"},
          "GstMazeAlgorithm",
          {{Algorithm::kIncremental, "incremental", "Repair the previous search"},
           {Algorithm::kBfs, "bfs", "Breadth first"},
           {Algorithm::kDfs, "dfs", "Depth first"},
           {Algorithm::kAstar, "astar", "Least cost, with a heuristic"},
           {Algorithm::kDijkstra, "dijkstra", "Least cost"},
           {Algorithm::kWavefront, "wavefront", "Two waves that meet in the middle"},
           {Algorithm::kMorphology, "morphology", "Dilate and erode a perfect maze's walls"}}),
      Property::choice(
          &Options::cost, {"cost", "Cost", "What a step costs"}, "GstMazeCost",
          {{Cost::kWalls, "walls", "Walls cannot be crossed"},
           {Cost::kSoftWalls, "soft-walls", "A wall pixel costs wall-cost"},
           {Cost::kGradient, "gradient", "One plus the difference in grey level"},
           {Cost::kColorStrict, "color-strict", "Only steps under color-tolerance are allowed"},
           {Cost::kColorFuzzy, "color-fuzzy", "The difference in colour"}}),
      Property::integer(
          &Options::wall_cost,
          {"wall-cost", "Wall cost", "Of a wall pixel with cost=soft-walls; floor costs 1"}, 1,
          kMaxWallCost),
      Property::amount(&Options::color_tolerance,
                       {"color-tolerance", "Colour tolerance",
                        "The CIE colour difference that a step stays under with cost=color-strict"},
                       kMaxColorDifference),
      Property::flag(&Options::show_search,
                     {"show-search", "Show search", "Paint the explored area"}),
      Property::integer(
          &Options::search_speed,
          {"search-speed", "Search speed",
           "Steps revealed per frame; 0 for all at once; -1 to wait for the step signal"},
          -1, G_MAXINT),
  };
}

std::vector<Property> output_properties() {
  return {
      Property::flag(&Options::draw,
                     {"draw", "Draw", "Draw into the frames; if false, only report"}),
      Property::word(&Options::path_color,
                     {"path-color", "Path colour", "The path's colour, as ARGB"}, kControllable),
      Property::amount(&Options::path_width,
                       {"path-width", "Path width", "In frame pixels; 0 suits the corridors"},
                       kMaxPathWidth, kControllable),
      Property::amount(
          &Options::path_progress,
          {"path-progress", "Path progress", "The share of the path drawn, from the start"}, 1,
          kControllable),
      Property::amount(&Options::hint_length,
                       {"hint-length", "Hint length",
                        "While the path is hidden, the pitches drawn of the way on from the trail"},
                       kMaxHintLength, kControllable),
      Property::flag(&Options::show_status, {"show-status", "Show status",
                                             "Outline a maze that has no path, and say why"}),
      Property::choice(&Options::view, {"view", "View", "What the output shows"}, "GstMazeView",
                       {{View::kCamera, "camera", "The input picture"},
                        {View::kRectified, "rectified", "The sheet from straight above"},
                        {View::kWalls, "walls", "The sheet as the solver reads it"},
                        {View::kOverlay, "overlay", "Only what is drawn, on transparent black"}}),
      Property::flag(&Options::post_messages, {"post-messages", "Post messages",
                                               "Post when the state, maze or route changes"}),
      Property::flag(&Options::post_every_frame,
                     {"post-every-frame", "Post every frame", "Post once per frame instead"}),
  };
}

}  // namespace

std::vector<Property> properties() {
  std::vector<Property> all;
  for (const auto& group : {end_properties(), maze_properties(), robot_properties(),
                            search_properties(), output_properties()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace mazesolve
