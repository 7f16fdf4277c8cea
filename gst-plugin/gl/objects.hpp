// OpenGL objects that free themselves. Make, use and destroy them on the context's thread.
// Failures throw std::runtime_error.
#pragma once

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include <initializer_list>
#include <opencv2/core/mat.hpp>
#include <string>

namespace mazesolve {

class GlTexture {
 public:
  struct Format {
    GLint stored;
    GLenum channels;
    GLenum type;  ///< of what is uploaded
    GLint filter;
  };
  static const Format kIntegers;  ///< four of 32 bits; can be drawn into
  static const Format kColors;    ///< RGBA bytes
  static const Format kVectors;   ///< two floats, interpolated

  GlTexture(GstGLContext* context, cv::Size size, const Format& format);
  ~GlTexture();
  GlTexture(const GlTexture&) = delete;
  GlTexture& operator=(const GlTexture&) = delete;

  [[nodiscard]] GLuint id() const { return id_; }
  [[nodiscard]] cv::Size size() const { return size_; }

  /// Takes the size and the pixels of `picture`.
  void upload(const cv::Mat& picture);
  /// Directs drawing into this texture.
  void bind_as_target();

 private:
  void allocate(const void* pixels) const;

  const GstGLFuncs& gl_;
  Format format_;
  cv::Size size_;
  GLuint id_ = 0;
  GLuint framebuffer_ = 0;
};

/// A fragment shader that is run over the whole target.
class Pass {
 public:
  struct Input {
    const char* sampler;
    GLuint texture;
  };

  /// The sources are GLSL 3.30 and GLSL ES 3.00 at once, without the version. `common` comes before
  /// both shaders. The pass draws nothing, at almost no cost, unless the expression `wanted` holds.
  Pass(GstGLContext* context, const std::string& common, const std::string& fragment,
       const std::string& wanted = "true");
  ~Pass();
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

  /// Makes this the current shader, and returns it for its uniforms to be set.
  GstGLShader* use();
  /// Draws into the current target.
  void draw(std::initializer_list<Input> inputs);
  void draw(GlTexture& target, std::initializer_list<Input> inputs);

 private:
  const GstGLFuncs& gl_;
  GstGLShader* shader_;
  GLuint vertices_ = 0;
};

/// Throws unless the context has OpenGL 3.3 or OpenGL ES 3.0.
void require_version(GstGLContext* context);

/// Leaves nothing of ours bound, as the other elements on the context expect.
void unbind_all(GstGLContext* context);

}  // namespace mazesolve
