// Link with geodesic::geodesic.
#pragma once

#include <cstdint>

#include "geodesic/api/scene.h"

namespace geodesic {

namespace internal {
struct Rendering;
}

/// A rendered scene. It never changes, and is cheap to copy.
class Picture {
 public:
  int width() const;
  int height() const;

  /// R, G, B (linear light, times alpha) and A, then those of `image.channels` under their EXR names.
  std::vector<std::string> channel_names() const;
  /// Row by row from the top.
  std::vector<float> channel(std::string_view name) const;

  std::string pixel_hash() const;
  /// Rays that the solver gave up on. The picture is right only if there are none.
  std::uint64_t failed_rays() const;

  /// Replaces the file atomically, in the format of its extension. Returns any warnings.
  std::vector<std::string> save(const std::filesystem::path& path) const;

 private:
  friend Picture render(const Scene& scene, const Options& options);
  Picture() = default;

  std::shared_ptr<const internal::Rendering> rendering_;
  int threads_ = 1;
};

Picture render(const Scene& scene, const Options& options = {});

/// Like Scene::load, but it also reads the scene embedded in a PNG, EXR or FITS file.
Scene open_scene(const std::filesystem::path& path, const Scene::Overrides& overrides = {});

}  // namespace geodesic
