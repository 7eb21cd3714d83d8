// Renders a scene into a picture in memory. job.h adds regions, progress and cancelling. Link with
// geodesic::geodesic.
#pragma once

#include <cstdint>
#include <span>

#include "geodesic/api/scene.h"

namespace geodesic {

namespace internal {
struct Rendering;
}

struct Job;

/// The pixels of one channel, without a copy. It owns nothing.
struct ChannelView {
  const float* data = nullptr;  ///< The top left pixel.
  int width = 0;
  int height = 0;
  std::size_t stride = 0;  ///< The floats from one row to the next. It is 0 if all rows are the same.

  std::span<const float> row(int index) const {
    return {data + static_cast<std::size_t>(index) * stride, static_cast<std::size_t>(width)};
  }
};

/// A rendered scene. It never changes, and is cheap to copy.
class Picture {
 public:
  int width() const;
  int height() const;

  /// R, G, B (linear light, times alpha) and A, then those of `image.channels` under their EXR names.
  std::vector<std::string> channel_names() const;
  /// A copy of a channel, row by row from the top.
  std::vector<float> channel(std::string_view name) const;
  /// A view of a channel, which is valid for as long as this picture or a copy of it exists.
  ChannelView view(std::string_view name) const;

  std::string pixel_hash() const;
  /// Rays that the solver gave up on. The picture is right only if there are none.
  std::uint64_t failed_rays() const;

  /// What the command line would warn of, such as a level that occurs nowhere in a figure.
  std::vector<std::string> warnings() const;

  /// Replaces the file atomically, in the format of its extension. Returns any warnings. A region can be
  /// saved only in a pixel format such as PNG or EXR, and its file holds no scene.
  std::vector<std::string> save(const std::filesystem::path& path) const;

 private:
  friend struct internal::ApiAccess;
  Picture() = default;

  std::shared_ptr<const internal::Rendering> rendering_;
  int threads_ = 1;
};

Picture render(const Scene& scene, const Options& options = {});

/// Like Scene::load, but it also reads the scene embedded in a PNG, EXR or FITS file.
Scene open_scene(const std::filesystem::path& path, const Scene::Overrides& overrides = {});

/// Does the same, and then sets the size of the picture, as `--size` does.
Scene open_scene_at_size(const std::filesystem::path& path, int width, int height,
                         const Scene::Overrides& overrides = {});

}  // namespace geodesic
