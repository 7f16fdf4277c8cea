#include "gl/overlay.hpp"

#include <opencv2/core.hpp>

#include "gl/wave_shaders.hpp"

namespace mazesolve {
namespace {

constexpr const char* kVideo = R"(
  uniform sampler2D video;
  in vec2 place;
  out vec4 result;
)";

constexpr const char* kCopy = "void main() { result = texture(video, place); }";

constexpr const char* kOverlay = R"(
  uniform mat3 to_map;  // from `place`, before the bend is taken out
  uniform sampler2D bend;
  uniform float bend_spacing;
  uniform vec4 path_color;
  uniform float tolerance, softness;
  uniform int show_search;

  const vec3 START_WAVE = vec3(0.0, 0.69, 0.19), GOAL_WAVE = vec3(1.0, 0.19, 0.19);
  const vec4 FRONT = vec4(1.0, 0.94, 0.0, 1.0);
  const int FRONT_DEPTH = 3;                        // pixels
  const float NEAR_SHADE = 0.2, FAR_SHADE = 0.55;  // opacities at an end, and at the front

  // Colours here are multiplied by their opacity, so that they can be interpolated.
  vec4 over(vec4 top, vec4 below) { return top + below * (1.0 - top.a); }

  // The waves are shown until they meet. The route then grows from there to both ends.
  vec4 color_at(ivec2 pixel, Progress now) {
    ivec2 size = textureSize(waves, 0);
    ivec2 inside = clamp(pixel, ivec2(0), size - 1);
    ivec2 distances = inside == pixel ? texelFetch(waves, inside, 0).gb : ivec2(FAR);
    int nearer = min(distances.x, distances.y);
    int front = min(now.revealed, now.least < FAR ? now.least / 2 : FAR - 1);

    vec4 color = vec4(0.0);
    if (show_search != 0 && nearer <= front) {
      // With no way through, the front has no end, and the waves keep one shade.
      float shade = mix(NEAR_SHADE, FAR_SHADE, float(nearer) / float(front + 1));
      color = vec4(nearer == distances.x ? START_WAVE : GOAL_WAVE, 1.0) * shade;
      if (nearer > now.revealed - FRONT_DEPTH) color = FRONT;
    }
    if (max(distances.x, distances.y) <= min(now.revealed, FAR - 1)) {
      float beyond = float(distances.x + distances.y - now.least) - tolerance;
      float cover = beyond <= 0.0 ? 1.0 : 1.0 - smoothstep(0.0, max(softness, 1e-6), beyond);
      color = over(vec4(path_color.rgb, 1.0) * path_color.a * cover, color);
    }
    return color;
  }

  void main() {
    result = texture(video, place);
    vec3 projected = to_map * vec3(place, 1.0);
    if (projected.z <= 0.0) return;  // beyond the sheet's horizon
    vec2 bent = projected.xy / projected.z;
    vec2 at = bent;
    vec2 nodes = vec2(textureSize(bend, 0));
    // On paper each round gains about a digit; through a wide lens it takes many more.
    for (int i = 0; i < 24; ++i) {
      vec2 before = at;
      at = bent - textureLod(bend, (at / bend_spacing + 0.5) / nodes, 0.0).rg;
      if (distance(at, before) < 0.05) break;
    }

    // Rounded to a 64th, so that a picture searched as it is does not bleed into its walls.
    at = round(clamp(at, -2.0, 65536.0) * 64.0) / 64.0;
    ivec2 corner = ivec2(floor(at));
    vec2 share = fract(at);
    Progress now = read_progress();
    vec4 upper = mix(color_at(corner, now), color_at(corner + ivec2(1, 0), now), share.x);
    vec4 lower = mix(color_at(corner + ivec2(0, 1), now), color_at(corner + 1, now), share.x);
    vec4 color = mix(upper, lower, share.y);
    if (color.a == 0.0) return;
    color = over(color, vec4(result.rgb, 1.0) * result.a);
    result = vec4(color.rgb / color.a, color.a);
  }
)";

/// From places in the frame, 0 to 1, to bent map pixels, with a positive depth on the sheet's side
/// of the horizon.
cv::Matx33f place_to_map(const Pose& pose, cv::Size frame_size, cv::Size map_size) {
  const cv::Matx33d to_frame(frame_size.width, 0, -0.5, 0, frame_size.height, -0.5, 0, 0, 1);
  const cv::Vec3d centre(map_size.width / 2.0, map_size.height / 2.0, 1);
  return pose.homography.inv() * to_frame * (pose.homography * centre)[2];
}

}  // namespace

Overlay::Overlay(GstGLContext* context)
    : overlay_(context, glsl::kCommon, std::string(kVideo) + kOverlay),
      copy_(context, "", std::string(kVideo) + kCopy),
      bend_(context, {1, 1}, GlTexture::kVectors) {}

void Overlay::draw(GLuint video, cv::Size frame_size, WaveSearch& search, const Pose& pose,
                   const WaveStyle& style) {
  bend_.upload(pose.bend.empty() ? cv::Mat2f(1, 1, cv::Vec2f()) : pose.bend);
  const cv::Matx33f by_columns = place_to_map(pose, frame_size, search.waves().size()).t();
  const auto channel = [&](int shift) {
    return static_cast<float>(style.path_color >> shift & 255) / 255;
  };

  GstGLShader* shader = overlay_.use();
  gst_gl_shader_set_uniform_matrix_3fv(shader, "to_map", 1, FALSE, by_columns.val);
  gst_gl_shader_set_uniform_1f(shader, "bend_spacing", pose.bend_spacing);
  gst_gl_shader_set_uniform_4f(shader, "path_color", channel(16), channel(8), channel(0),
                               channel(24));
  gst_gl_shader_set_uniform_1f(shader, "tolerance", static_cast<float>(style.tolerance));
  gst_gl_shader_set_uniform_1f(shader, "softness", static_cast<float>(style.softness));
  gst_gl_shader_set_uniform_1i(shader, "show_search", style.show_search ? 1 : 0);
  overlay_.draw({{"video", video},
                 {"bend", bend_.id()},
                 {"waves", search.waves().id()},
                 {"progress", search.progress().id()}});
}

void Overlay::draw(GLuint video) {
  copy_.draw({{"video", video}});
}

}  // namespace mazesolve
