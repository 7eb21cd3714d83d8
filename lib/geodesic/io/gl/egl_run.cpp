#include "geodesic/io/gl/egl_run.h"

#include <array>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {
namespace {

/// The image is drawn in short bands, so that a GPU's watchdog timer does not stop a slow shader.
constexpr int kRowsPerDraw = 64;

void bind_fullscreen_triangle() {
  constexpr std::array<GLfloat, 6> kCorners = {-1, -1, 3, -1, -1, 3};
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  glBindVertexArray(name);
  glGenBuffers(1, &name);
  glBindBuffer(GL_ARRAY_BUFFER, name);
  glBufferData(GL_ARRAY_BUFFER, sizeof(kCorners), kCorners.data(), GL_STATIC_DRAW);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
}

void bind_new_framebuffer() {
  GLuint frame = 0;
  glGenFramebuffers(1, &frame);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
}

/// Reads a band of rows. `first` counts from the bottom, as is usual in OpenGL.
void read_rows(int first, int count, Image& image) {
  std::vector<float> values(4 * static_cast<std::size_t>(image.width) * static_cast<std::size_t>(count));
  glReadPixels(0, first, image.width, count, GL_RGBA, GL_FLOAT, values.data());
  auto next = values.begin();
  for (int row = first; row < first + count; ++row) {
    for (int column = 0; column < image.width; ++column) {
      for (NamedChannel& channel : image.channels)
        channel.pixels.set(column, image.height - 1 - row, *next++);
    }
  }
}

/// Reads the bound framebuffer band by band, after `fill_rows(first, count)` has filled each band.
template <class FillRows>
Image read_picture(const ShaderJob& job, const FillRows& fill_rows) {
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw Error("{}: this driver cannot draw into {}x{} floats", job.name, job.width, job.height);
  Image image = {job.width, job.height, {}};
  for (const char* name : {"R", "G", "B", "A"})
    image.channels.push_back({name, Channel(job.width, job.height)});
  for (int row = 0; row < job.height; row += kRowsPerDraw) {
    const int count = std::min(kRowsPerDraw, job.height - row);
    fill_rows(row, count);
    read_rows(row, count, image);
  }
  if (const GLenum code = glGetError(); code != GL_NO_ERROR)
    throw Error("{}: the driver failed with OpenGL error {:#x}", job.name, code);
  return image;
}

}  // namespace

void check_size(const ShaderJob& job) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
  if (std::min(job.width, job.height) >= 1 && std::max(job.width, job.height) <= largest) return;
  throw Error("{}: {}x{} is past this driver's limits of 1 to {} a side", job.name, job.width, job.height,
              largest);
}

Image draw_picture(const ShaderJob& job) {
  bind_fullscreen_triangle();
  bind_new_framebuffer();
  GLuint target = 0;
  glGenRenderbuffers(1, &target);
  glBindRenderbuffer(GL_RENDERBUFFER, target);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, job.width, job.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
  glViewport(0, 0, job.width, job.height);
  glEnable(GL_SCISSOR_TEST);
  return read_picture(job, [&](int first, int count) {
    glScissor(0, first, job.width, count);
    glClearBufferfv(GL_COLOR, 0, std::array{kUnwrittenPixel, 0.0F, 0.0F, 0.0F}.data());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  });
}

Image compute_picture(GLuint program, GLuint output, const ShaderJob& job) {
  std::array<GLint, 3> group = {1, 1, 1};
  glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group.data());
  const auto groups = [](int pixels, GLint size) { return static_cast<GLuint>((pixels + size - 1) / size); };
  glDispatchCompute(groups(job.width, group[0]), groups(job.height, group[1]), 1);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  bind_new_framebuffer();
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, output, 0);
  return read_picture(job, [](int /*first*/, int /*count*/) {});
}

}  // namespace geodesic::internal
