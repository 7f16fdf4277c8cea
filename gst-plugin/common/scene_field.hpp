// The counted reference to a `Scene` that travels in a buffer's `GstMazeMeta`.
#pragma once

#include <gst/gst.h>

#include <memory>

#include "mazesolve/result.hpp"

namespace mazesolve {

inline constexpr const char* kMetaName = "GstMazeMeta";
inline constexpr const char* kSceneField = "scene";

/// Stores `scene` in the meta's fields. Only the `mazesolve` module calls this.
void set_scene(GstStructure* fields, std::shared_ptr<const Scene> scene);

/// The fields of the buffer's `GstMazeMeta`, which the buffer owns; null if it has none.
const GstStructure* maze_fields(GstBuffer* buffer);

/// Null if the buffer has no meta or shows no maze. Works from any module.
std::shared_ptr<const Scene> scene_of(GstBuffer* buffer);

}  // namespace mazesolve
