#include "testsrc/options.hpp"

#include <algorithm>

#include "simulate/clip.hpp"
#include "track/dictionaries.hpp"

namespace mazesolve::testsrc {
namespace {

using sim::Ends;
using sim::Pen;
using sim::Shape;

constexpr guint kMostWalls = 1000;  // each is painted again whenever a mark moves

/// An array of up to `most` groups of `group` coordinates.
Property coordinates(std::vector<double> Options::* member, Label label, guint group, guint most) {
  // No sheet reaches further than a maze's side beyond the maze.
  GParamSpec* item = g_param_spec_double("item", "Item", "A coordinate", -1, 2, 0, kPropertyFlags);
  return {gst_param_spec_array(label.name, label.nick, label.blurb, item, kPropertyFlags),
          [=](Options& options, const GValue* array) {
            const guint size = gst_value_array_get_size(array);
            if (size % group != 0 || size / group > most) return false;
            (options.*member).clear();
            for (guint i = 0; i < size; ++i) (options.*member).push_back(number_at(array, i));
            return true;
          },
          [=](const Options& options, GValue* array) {
            for (const double number : options.*member) append_number(array, G_TYPE_DOUBLE, number);
          }};
}

std::vector<Choice<SceneIndex>> scene_choices() {
  std::vector<Choice<SceneIndex>> choices;
  for (const sim::SceneInfo& scene : sim::scenes()) {
    choices.push_back({scene_named(scene.name), scene.name, scene.description});
  }
  return choices;
}

}  // namespace

SceneIndex scene_named(std::string_view name) {
  const auto scenes = sim::scenes();
  return static_cast<SceneIndex>(std::ranges::find(scenes, name, &sim::SceneInfo::name) -
                                 scenes.begin());
}

std::vector<Property> properties() {
  return {
      Property::word(&Options::seed, {"seed", "Seed", "Each gives another maze"}),
      Property::choice(&Options::shape, {"shape", "Shape", "The kind of maze"},
                       "GstMazeTestSrcShape",
                       {{Shape::kSquare, "square", "Square cells"},
                        {Shape::kCircular, "circular", "Rings"},
                        {Shape::kHexagonal, "hexagonal", "Hexagonal cells"},
                        {Shape::kTriangular, "triangular", "Triangular cells"},
                        {Shape::kPercolation, "percolation", "Blocks, grown from the centre"},
                        {Shape::kEmpty, "empty", "A walled floor to draw on"},
                        {Shape::kWeave, "weave", "Square tubes with bridges"},
                        {Shape::kRoundWeave, "round-weave", "Rounded tubes with bridges"}}),
      Property::integer(&Options::cells, {"cells", "Cells", "Corridors across the maze"},
                        sim::kMinCells, sim::kMaxCells),
      Property::amount(&Options::loops,
                       {"loops", "Loops", "The share of the inner walls that is left out"}, 1),
      Property::choice(&Options::ends, {"ends", "Ends", "How the maze shows its ends"},
                       "GstMazeTestSrcEnds",
                       {{Ends::kOpenings, "openings", "Two openings"},
                        {Ends::kArrows, "arrows", "Two openings with arrows"},
                        {Ends::kMarks, "marks", "A green and a red mark"},
                        {Ends::kChamber, "chamber", "An opening and a room in the centre"},
                        {Ends::kNone, "none", "It does not"}}),
      Property::choice(&Options::pen, {"pen", "Pen", "What the maze is drawn with"},
                       "GstMazeTestSrcPen",
                       {{Pen::kPrint, "print", "Thin black lines"},
                        {Pen::kBold, "bold", "Thick black lines"},
                        {Pen::kSketch, "sketch", "A ballpoint in an unsteady hand"},
                        {Pen::kChalk, "chalk", "Chalk on a dark board"}}),
      Property::choice(&Options::scene, {"scene", "Scene", "What happens in front of the camera"},
                       "GstMazeTestSrcScene", scene_choices()),
      coordinates(&Options::start_mark,
                  {"start-mark", "Start mark",
                   "The green mark's <x,y>, where the maze's longer side is 1; implies ends=marks"},
                  2, 1),
      coordinates(&Options::walls,
                  {"walls", "Walls", "Walls to add, as <x0,y0,x1,y1,...> in start-mark's units"}, 4,
                  kMostWalls),
      Property::flag(&Options::robot,
                     {"robot", "Robot",
                      "A two-wheeled robot stands in the green mark's place; implies ends=marks"}),
      Property::scalar(
          &Options::robot_heading,
          g_param_spec_double("robot-heading", "Robot heading",
                              "Where it faces, in degrees clockwise from the maze's x axis", -360,
                              360, Options().robot_heading, kPropertyFlags),
          g_value_get_double, g_value_set_double),
      Property::integer(&Options::robot_marker,
                        {"robot-marker", "Robot marker",
                         "The 4x4-50 ArUco marker that it carries; -1 for a green disc"},
                        -1, info_of(sim::Robot().dictionary).markers - 1),
      Property::amount(&Options::wall_chance,
                       {"wall-chance", "Wall chance",
                        "With shape=percolation, that a block beside the growth becomes wall"},
                       1),
      Property::amount(&Options::ahead_ratio,
                       {"ahead-ratio", "Ahead ratio",
                        "The chance for a block straight ahead, as a multiple of wall-chance"},
                       1),
      Property::flag(&Options::is_live, {"is-live", "Is live", "Act as a live source"},
                     kFixedOnceStarted),
      Property::scalar(&Options::timestamp_offset,
                       g_param_spec_int64("timestamp-offset", "Timestamp offset",
                                          "Added to every timestamp, in nanoseconds", 0,
                                          G_MAXINT64 / 2, 0, kPropertyFlags),
                       g_value_get_int64, g_value_set_int64),
  };
}

}  // namespace mazesolve::testsrc
