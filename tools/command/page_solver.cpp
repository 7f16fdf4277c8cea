#include "command/page_solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "command/bus_faults.hpp"
#include "command/fault.hpp"
#include "command/properties.hpp"
#include "command/report.hpp"
#include "common/frame_image.hpp"
#include "common/path_color.hpp"
#include "solve/properties.hpp"
#include "solve/typesetter.hpp"

namespace mazesolve::command {
namespace {

mazesolve::Options values_in(GstElement* element) {
  mazesolve::Options values;
  for (const Property& property : properties()) {
    g_autoptr(GParamSpec) spec = g_param_spec_ref_sink(property.spec);
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(G_OBJECT(element), spec->name, &value);
    property.set(values, &value);
  }
  return values;
}

/// Of what the element would warn of when it plays.
void warn(GstElement* element, const mazesolve::Options& values) {
  const Owned<GstBus> bus(gst_bus_new());
  gst_element_set_bus(element, bus.get());
  PathColorCheck()(element, values.path_color);
  if (const Owned<GstMessage> warning(gst_bus_pop(bus.get())); warning) {
    complain(cause_of(warning.get()));
  }
  if (!conflict(values).empty()) complain(std::string(conflict(values)));
}

}  // namespace

PageSolver::PageSolver(const Options& options) : all_(options.all) {
  GstElement* made = gst_element_factory_make("mazesolve", nullptr);
  if (made == nullptr) throw std::runtime_error("the GStreamer element mazesolve is not installed");
  const Owned<GstElement> element(GST_ELEMENT(gst_object_ref_sink(made)));
  set_properties(element.get(), options);
  properties_ = values_in(element.get());
  if (all_ && !conflict_with_all(properties_).empty()) {
    throw Fault("--all", std::string(conflict_with_all(properties_)));
  }
  if (all_ && properties_.view != View::kCamera) throw Fault("--all", "it needs view=camera");
  warn(element.get(), properties_);
}

std::vector<Result> PageSolver::solve(GstSample* frame) const {
  const MappedFrame mapped(frame);
  const Image image = mapped.image();
  if (!all_) return {Solver().process(image, properties_)};
  std::vector<Result> results = solve_all(image, properties_);
  if (results.empty()) {
    Result& nothing = results.emplace_back();
    nothing.width = image.width;
    nothing.height = image.height;
  }
  return results;
}

void PageSolver::paint(GstSample* frame, std::vector<Result> results) const {
  if (!properties_.draw) return;
  // Routes go last, so that no caption hides one.
  std::ranges::stable_partition(results, [](const Result& result) { return result.path.empty(); });
  const MappedFrame mapped(frame, GST_MAP_READWRITE);
  for (const Result& result : results) {
    Painter painter;
    painter.set_typesetter(translating_typesetter());
    painter.draw(mapped.image(), result, properties_);
  }
}

}  // namespace mazesolve::command
