// `glmazewave`: the two-wave search on the GPU, in a plugin module of its own so that `mazesolve`
// needs no GL. docs/gl.md describes it.
#include <gst/gl/gl.h>

#include <mutex>
#include <optional>
#include <utility>

#include "common/guard.hpp"
#include "common/path_color.hpp"
#include "common/property.hpp"
#include "gl/renderer.hpp"

using mazesolve::guarded;
using mazesolve::WaveOptions;
using mazesolve::WaveRequest;

namespace {

/// The element's C++ members, for which GObject would run no constructors.
struct Parts {
  std::mutex mutex;
  WaveRequest request;  ///< guarded by `mutex`
  // These belong to the GL thread.
  std::optional<mazesolve::WaveRenderer> renderer;  ///< between gl_start and gl_stop
  GstBuffer* input = nullptr;                       ///< while it is being filtered
  mazesolve::PathColorCheck check_color;
  bool refused = false;  ///< the last frame's maze
};

}  // namespace

struct GstGLMazeWave {
  GstGLFilter parent;
  Parts* parts;
};

struct GstGLMazeWaveClass {
  GstGLFilterClass parent;
};

G_DEFINE_TYPE(GstGLMazeWave, gst_gl_maze_wave, GST_TYPE_GL_FILTER)

namespace {

using Property = mazesolve::PropertyOf<WaveOptions>;

std::vector<Property> properties() {
  constexpr double kMaxBand = mazesolve::WaveSearch::kMaxExcess / 2.0;
  return {
      Property::word(&WaveOptions::path_color,
                     {"path-color", "Path colour", "The route's colour, as ARGB"}),
      Property::amount(&WaveOptions::tolerance,
                       {"tolerance", "Tolerance",
                        "Draw the ways that are at most this many pixels longer than the shortest"},
                       kMaxBand),
      Property::amount(&WaveOptions::softness,
                       {"softness", "Softness", "Fade out over ways this many pixels longer still"},
                       kMaxBand),
      Property::flag(&WaveOptions::show_search,
                     {"show-search", "Show search", "Paint the two waves"}),
      Property::integer(&WaveOptions::search_speed,
                        {"search-speed", "Search speed",
                         "Pixels that the waves advance per frame; 0 for as far as a frame's "
                         "usual passes take them; -1 to wait for the step signal"},
                        -1, G_MAXINT),
  };
}

Parts& parts_of(gpointer element) {
  return *static_cast<GstGLMazeWave*>(element)->parts;
}

/// Calls `use` with the element's request, under its lock.
template <typename Use>
auto with_request(gpointer element, Use use) {
  const std::scoped_lock lock(parts_of(element).mutex);
  return use(parts_of(element).request);
}

GstGLBaseFilterClass* parent_filter() {
  return GST_GL_BASE_FILTER_CLASS(gst_gl_maze_wave_parent_class);
}

void gst_gl_maze_wave_finalize(GObject* object) {
  delete &parts_of(object);
  G_OBJECT_CLASS(gst_gl_maze_wave_parent_class)->finalize(object);
}

void gst_gl_maze_wave_set_property(GObject* object, guint id, const GValue* value, GParamSpec*) {
  with_request(object,
               [&](WaveRequest& request) { Property::with_id(id).set(request.options, value); });
}

void gst_gl_maze_wave_get_property(GObject* object, guint id, GValue* value, GParamSpec*) {
  with_request(object,
               [&](WaveRequest& request) { Property::with_id(id).get(request.options, value); });
}

gboolean gst_gl_maze_wave_gl_start(GstGLBaseFilter* filter) {
  return parent_filter()->gl_start(filter) && guarded(filter, [&] {
           mazesolve::require_version(filter->context);
           parts_of(filter).renderer.emplace(filter->context);
         });
}

void gst_gl_maze_wave_gl_stop(GstGLBaseFilter* filter) {
  parts_of(filter).renderer.reset();
  parent_filter()->gl_stop(filter);
}

/// Only keeps the buffer at hand for its meta: the base class maps the textures.
gboolean gst_gl_maze_wave_filter(GstGLFilter* filter, GstBuffer* input, GstBuffer* output) {
  parts_of(filter).input = input;
  return gst_gl_filter_filter_texture(filter, input, output);
}

gboolean draw(GstGLFilter* filter, GstGLMemory* input, gpointer) {
  return guarded(filter,
                 [&] { parts_of(filter).renderer->draw(gst_gl_memory_get_texture_id(input)); });
}

void note_refusal(GstGLFilter* filter, bool refused) {
  if (std::exchange(parts_of(filter).refused, refused) || !refused) return;
  GST_ELEMENT_WARNING(
      filter, STREAM, FAILED,
      ("This maze has bridges, which the waves cannot pass under. Let mazesolve draw its path."),
      (nullptr));
}

gboolean gst_gl_maze_wave_filter_texture(GstGLFilter* filter, GstGLMemory* input,
                                         GstGLMemory* output) {
  Parts& parts = parts_of(filter);
  if (!parts.renderer) return FALSE;  // gl_start has said why
  const WaveRequest request = with_request(
      filter, [](WaveRequest& waiting) { return std::exchange(waiting, {waiting.options}); });
  parts.check_color(filter, request.options.path_color);
  const bool done =
      guarded(filter,
              [&] {
                const cv::Size size(gst_gl_memory_get_texture_width(input),
                                    gst_gl_memory_get_texture_height(input));
                note_refusal(filter,
                             !parts.renderer->search(
                                 parts.input, gst_gl_memory_get_texture_id(input), size, request));
              }) &&
      gst_gl_filter_render_to_target(filter, input, output, draw, nullptr);
  mazesolve::unbind_all(GST_GL_BASE_FILTER(filter)->context);
  return done;
}

void on_step(GstElement* element) {
  with_request(element, [](WaveRequest& request) { request.steps += request.steps < G_MAXINT; });
}

void on_restart_search(GstElement* element) {
  with_request(element, [](WaveRequest& request) { request = {request.options, 0, true}; });
}

gboolean plugin_init(GstPlugin* plugin) {
  return gst_element_register(plugin, "glmazewave", GST_RANK_NONE, gst_gl_maze_wave_get_type());
}

}  // namespace

static void gst_gl_maze_wave_class_init(GstGLMazeWaveClass* klass) {
  GObjectClass* object = G_OBJECT_CLASS(klass);
  object->finalize = gst_gl_maze_wave_finalize;
  object->set_property = gst_gl_maze_wave_set_property;
  object->get_property = gst_gl_maze_wave_get_property;
  Property::install(object, properties());
  mazesolve::add_action(object, "step", on_step);
  mazesolve::add_action(object, "restart-search", on_restart_search);

  gst_element_class_set_static_metadata(
      GST_ELEMENT_CLASS(klass), "OpenGL maze waves", "Filter/Effect/Video",
      "Solves a maze with two waves on the GPU, and draws the way through it",
      "The mazesolve maintainers");

  GstGLBaseFilterClass* base = GST_GL_BASE_FILTER_CLASS(klass);
  base->supported_gl_api = GstGLAPI(GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2);
  base->gl_start = gst_gl_maze_wave_gl_start;
  base->gl_stop = gst_gl_maze_wave_gl_stop;

  GstGLFilterClass* filter = GST_GL_FILTER_CLASS(klass);
  gst_gl_filter_add_rgba_pad_templates(filter);
  filter->filter = gst_gl_maze_wave_filter;
  filter->filter_texture = gst_gl_maze_wave_filter_texture;
}

static void gst_gl_maze_wave_init(GstGLMazeWave* self) {
  self->parts = new Parts;
}

GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, glmazewave, "Solves mazes on the GPU",
                  plugin_init, PACKAGE_VERSION, "MIT/X11", PACKAGE, "The mazesolve project")
