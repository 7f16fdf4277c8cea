#include "common/scene_field.hpp"

#include <utility>

namespace mazesolve {
namespace {

using SceneReference = std::shared_ptr<const Scene>;

// Each module has its own copy of this file, so readers know the type by its name.
constexpr const char* kTypeName = "GstMazeScene";

GType scene_type() {
  static const GType type = g_boxed_type_register_static(
      kTypeName,
      [](gpointer boxed) -> gpointer {
        return new SceneReference(*static_cast<SceneReference*>(boxed));
      },
      [](gpointer boxed) { delete static_cast<SceneReference*>(boxed); });
  return type;
}

}  // namespace

void set_scene(GstStructure* fields, SceneReference scene) {
  GValue value = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&value, scene_type()), new SceneReference(std::move(scene)));
  gst_structure_take_value(fields, kSceneField, &value);
}

const GstStructure* maze_fields(GstBuffer* buffer) {
  GstCustomMeta* meta = gst_buffer_get_custom_meta(buffer, kMetaName);
  return meta ? gst_custom_meta_get_structure(meta) : nullptr;
}

SceneReference scene_of(GstBuffer* buffer) {
  const GstStructure* fields = maze_fields(buffer);
  const GValue* value = fields ? gst_structure_get_value(fields, kSceneField) : nullptr;
  if (!value || !g_str_equal(G_VALUE_TYPE_NAME(value), kTypeName)) return nullptr;
  return *static_cast<const SceneReference*>(g_value_get_boxed(value));
}

}  // namespace mazesolve
