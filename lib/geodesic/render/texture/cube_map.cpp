#include "geodesic/render/texture/cube_map.h"

#include <cassert>

namespace geodesic::internal {
namespace {

/// The faces +X, −X, +Y, −Y, +Z and −Z, as OpenEXR defines them in ImfEnvmap.h. They are given in the sky's
/// frame, whose x axis is OpenEXR's −X.
constexpr std::array<Axes, 6> kExrCubeFaces = {{
    {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
    {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
    {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
}};

/// Interpolates bilinearly. The centres of a face's outermost texels lie on the edges of the cube, so no
/// lookup needs a second face.
Rgba cube_map_at(const Texture& faces, Vec3 direction) {
  const auto* face = std::ranges::max_element(kExrCubeFaces, {},
                                              [&](const Axes& axes) { return dot(axes.forward, direction); });
  const Vec3 d = face->to_inner(direction);
  const int last = faces.width() - 1;
  const int top = static_cast<int>(face - kExrCubeFaces.begin()) * faces.width();
  const Point place = 0.5 * last * Point{1 + d.x / d.z, 1 - d.y / d.z};
  const auto column = static_cast<int>(place.x);
  const auto row = static_cast<int>(place.y);
  const auto along = [&](int y) {
    return linear_mix(faces.texel(column, top + y), faces.texel(std::min(column + 1, last), top + y),
                      place.x - column);
  };
  return linear_mix(along(row), along(std::min(row + 1, last)), place.y - row);
}

}  // namespace

Texture panorama_of_cube_map(const Texture& faces) {
  assert(faces.height() == 6 * faces.width());
  // Near a corner of the cube, its texels are less than half as wide as those of the panorama.
  constexpr int kSamples = 4;
  const int height = 2 * faces.width();
  // Entry n is the sine and cosine of the angle of sample n, from the left edge or from the top.
  std::vector<SinCos<double>> angles(static_cast<std::size_t>(2 * kSamples * height));
  for (std::size_t i = 0; i < angles.size(); ++i)
    angles[i] = sincos(kPi * (static_cast<double>(i) + 0.5) / (kSamples * height));
  const auto angles_of = [&](int index) {
    return std::span(angles).subspan(static_cast<std::size_t>(index) * kSamples, kSamples);
  };
  return {
      2 * height, height, [&](int column, int row) {
        Rgba sum;
        double area = 0;
        for (const auto& down : angles_of(row)) {
          for (const auto& around : angles_of(column)) {
            sum += down.sin * cube_map_at(faces, {-down.sin * around.sin, down.cos, -down.sin * around.cos});
            area += down.sin;
          }
        }
        return 1 / area * sum;
      }};
}

}  // namespace geodesic::internal
