#include "gl/objects.hpp"

#include <stdexcept>

#include "common/owned.hpp"

namespace mazesolve {
namespace {

constexpr int kMaxInputs = 4;

bool is_embedded(GstGLContext* context) {
  return (gst_gl_context_get_gl_api(context) & GST_GL_API_GLES2) != 0;
}

GstGLSLStage* stage(GstGLContext* context, GLenum type, const std::string& body) {
  const std::string source = (is_embedded(context) ? "#version 300 es\n"
                                                     "precision highp float;\n"
                                                     "precision highp int;\n"
                                                     "precision highp sampler2D;\n"
                                                     "precision highp isampler2D;\n"
                                                   : "#version 140\n") +
                             body;
  return gst_glsl_stage_new_with_string(context, type, GST_GLSL_VERSION_NONE, GST_GLSL_PROFILE_NONE,
                                        source.c_str());
}

/// One triangle that covers the target, or collapses to a point.
std::string vertex_source(const std::string& wanted) {
  return "bool wanted() { return " + wanted + R"(; }
    out vec2 place;  // in the target, from 0 to 1
    void main() {
      place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
      gl_Position = vec4(wanted() ? place * 2.0 - 1.0 : vec2(-2.0), 0.0, 1.0);
    })";
}

}  // namespace

const GlTexture::Format GlTexture::kIntegers{GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, GL_NEAREST};
const GlTexture::Format GlTexture::kColors{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_NEAREST};
const GlTexture::Format GlTexture::kVectors{GL_RG16F, GL_RG, GL_FLOAT, GL_LINEAR};

GlTexture::GlTexture(GstGLContext* context, cv::Size size, const Format& format)
    : gl_(*context->gl_vtable), format_(format), size_(size) {
  gl_.GenTextures(1, &id_);
  allocate(nullptr);
}

GlTexture::~GlTexture() {
  gl_.DeleteFramebuffers(1, &framebuffer_);
  gl_.DeleteTextures(1, &id_);
}

void GlTexture::allocate(const void* pixels) const {
  gl_.BindTexture(GL_TEXTURE_2D, id_);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, format_.stored, size_.width, size_.height, 0, format_.channels,
                 format_.type, pixels);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, format_.filter);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, format_.filter);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void GlTexture::upload(const cv::Mat& picture) {
  size_ = picture.size();
  const cv::Mat packed = picture.isContinuous() ? picture : picture.clone();
  allocate(packed.data);
}

void GlTexture::bind_as_target() {
  const bool first = framebuffer_ == 0;
  if (first) gl_.GenFramebuffers(1, &framebuffer_);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  gl_.Viewport(0, 0, size_.width, size_.height);
  if (!first) return;
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, id_, 0);
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("the GPU has no room for a search of " + std::to_string(size_.width) +
                             "x" + std::to_string(size_.height) + " pixels");
  }
}

Pass::Pass(GstGLContext* context, const std::string& common, const std::string& fragment,
           const std::string& wanted)
    : gl_(*context->gl_vtable) {
  GError* error = nullptr;
  shader_ = gst_gl_shader_new_link_with_stages(
      context, &error, stage(context, GL_VERTEX_SHADER, common + vertex_source(wanted)),
      stage(context, GL_FRAGMENT_SHADER, common + fragment), nullptr);
  if (!shader_) throw std::runtime_error(error ? Owned<GError>(error)->message : "no shader");
  gl_.GenVertexArrays(1, &vertices_);
}

Pass::~Pass() {
  gl_.DeleteVertexArrays(1, &vertices_);
  gst_object_unref(shader_);
}

GstGLShader* Pass::use() {
  gst_gl_shader_use(shader_);
  return shader_;
}

void Pass::draw(std::initializer_list<Input> inputs) {
  g_assert(inputs.size() <= kMaxInputs);
  use();
  int unit = 0;
  for (const Input& input : inputs) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(GL_TEXTURE_2D, input.texture);
    gst_gl_shader_set_uniform_1i(shader_, input.sampler, unit++);
  }
  gl_.BindVertexArray(vertices_);
  gl_.DrawArrays(GL_TRIANGLES, 0, 3);
}

void Pass::draw(GlTexture& target, std::initializer_list<Input> inputs) {
  target.bind_as_target();
  draw(inputs);
}

void require_version(GstGLContext* context) {
  int major = 0;
  int minor = 0;
  gst_gl_context_get_gl_version(context, &major, &minor);
  const bool embedded = is_embedded(context);
  if (std::pair(major, minor) >= std::pair(3, embedded ? 0 : 1)) return;
  throw std::runtime_error(
      std::string("glmazewave needs OpenGL 3.1 or OpenGL ES 3.0, but the driver has OpenGL ") +
      (embedded ? "ES " : "") + std::to_string(major) + "." + std::to_string(minor));
}

void unbind_all(GstGLContext* context) {
  const GstGLFuncs& gl = *context->gl_vtable;
  for (int unit = kMaxInputs - 1; unit >= 0; --unit) {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    gl.BindTexture(GL_TEXTURE_2D, 0);
  }
  gl.BindVertexArray(0);
  gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
  gst_gl_context_clear_shader(context);
}

}  // namespace mazesolve
