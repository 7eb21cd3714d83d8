#include "geodesic/io/gl/texture_files.h"

#include <algorithm>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/image/picture_tags.h"
#include "geodesic/base/math/vec3.h"
#include "geodesic/io/pictures/image_file.h"

namespace geodesic::internal {
namespace {

constexpr std::string_view kFaceMark = "{face}";

std::vector<std::filesystem::path> face_files(const std::string& pattern,
                                              const std::filesystem::path& folder) {
  constexpr std::array<std::array<const char*, 6>, 3> kFaceNames = {
      {{"px", "nx", "py", "ny", "pz", "nz"},
       {"posx", "negx", "posy", "negy", "posz", "negz"},
       {"right", "left", "top", "bottom", "front", "back"}}};
  const auto file_of = [&](const char* face) {
    return folder / std::string(pattern).replace(pattern.find(kFaceMark), kFaceMark.size(), face);
  };
  const auto* names = std::ranges::find_if(kFaceNames, [&](const auto& faces) {
    std::error_code absent;
    return std::filesystem::exists(file_of(faces[0]), absent);
  });
  std::vector<std::filesystem::path> files(6);
  std::ranges::transform(names == kFaceNames.end() ? kFaceNames[0] : *names, files.begin(), file_of);
  return files;
}

/// The colour layer of a picture file.
class TexturePicture {
 public:
  explicit TexturePicture(const std::filesystem::path& path) : stored_(read_image_file(path)) {
    const std::size_t last = stored_.image.channels.size() - 1;
    layer_ = stored_.tags->layer.value_or(
        ColorLayer{{0, std::min<std::size_t>(1, last), std::min<std::size_t>(2, last)}});
  }

  int width() const { return stored_.image.width; }
  int height() const { return stored_.image.height; }
  bool is_exr_cube_map() const { return stored_.tags->is_cube_map; }

  /// Makes a grid whose texel (x, y) is the picture's pixel `place_of(x, y)`.
  template <class PlaceOf>
  TexelGrid sampled(int width, int height, const PlaceOf& place_of) const {
    const std::vector<NamedChannel>& channels = stored_.image.channels;
    const std::size_t row_size = 4 * static_cast<std::size_t>(width);
    TexelGrid grid = {width, height, std::vector<float>(row_size * static_cast<std::size_t>(height))};
    parallel_for(static_cast<std::size_t>(height), [&](std::size_t y) {
      auto next = std::span(grid.values).subspan(y * row_size).begin();
      for (int x = 0; x < width; ++x) {
        const auto [column, row] = place_of(x, static_cast<int>(y));
        for (const std::size_t color : layer_.colors) *next++ = channels[color].pixels.at(column, row);
        *next++ = layer_.alpha ? channels[*layer_.alpha].pixels.at(column, row) : 1;
      }
    });
    return grid;
  }

  /// Returns one square of a picture that is made of squares.
  TexelGrid square_at(int across, int down, int side) const {
    return sampled(side, side, [&](int x, int y) { return std::pair{across * side + x, down * side + y}; });
  }

 private:
  StoredImage stored_;
  ColorLayer layer_ = {};
};

/// The middle of the panorama is +Z, and its top is +Y. The faces' axes are those of table 8.19 in the
/// specification of OpenGL 4.6.
TexelGrid face_of_panorama(const TexturePicture& picture, std::size_t face) {
  const int side = std::max(picture.width() / 4, 1);
  return picture.sampled(side, side, [&](int x, int y) {
    const double s = (2 * x + 1.0) / side - 1;
    const double t = (2 * y + 1.0) / side - 1;
    const Vec3 d = std::array<Vec3, 6>{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}}[face];
    const auto index = [](double share, int count) {
      return std::clamp(static_cast<int>(share * count), 0, count - 1);
    };
    return std::pair{index(0.5 + atan2(d.x, d.z) / (2 * kPi), picture.width()),
                     index(angle_between(d, {0, 1, 0}) / kPi, picture.height())};
  });
}

TexelGrid face_of(const TexturePicture& picture, std::size_t face) {
  constexpr std::array<std::pair<int, int>, 6> kInCross = {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};
  const int width = picture.width();
  const int height = picture.height();
  if (width == height) return picture.square_at(0, 0, width);
  if (width == 6 * height) return picture.square_at(static_cast<int>(face), 0, height);
  if (height == 6 * width) return picture.square_at(0, static_cast<int>(face), width);
  if (3 * width == 4 * height)
    return picture.square_at(kInCross[face].first, kInCross[face].second, width / 4);
  return face_of_panorama(picture, face);
}

}  // namespace

std::vector<TextureBinding> texture_bindings(const ShaderJob& job) {
  std::vector<TextureBinding> textures;
  for (const std::string& assignment : job.inputs.textures) {
    const std::string origin = fmt::format("{}: texture {}", job.name, printable(assignment));
    const std::size_t sign = assignment.find('=');
    if (sign == std::string::npos || sign == 0 || sign + 1 == assignment.size())
      throw Error("{}: expected NAME=FILE", origin);
    const std::string name(trimmed(std::string_view(assignment).substr(0, sign)));
    if (std::ranges::count(textures, name, &TextureBinding::name) > 0)
      throw Error("{}: it is given twice", origin);
    const std::string path = assignment.substr(sign + 1);
    const bool has_faces = path.find(kFaceMark) != std::string::npos;
    textures.push_back(
        {name, has_faces ? face_files(path, job.inputs.folder) : std::vector{job.inputs.folder / path},
         origin});
  }
  return textures;
}

TexelGrid read_flat_texture(const TextureBinding& texture) {
  if (texture.files.size() > 1) throw Error("{}: only a samplerCube has faces", texture.origin);
  const TexturePicture picture(texture.files[0]);
  return picture.sampled(picture.width(), picture.height(), [&](int x, int y) {
    return std::pair{x, picture.height() - 1 - y};
  });
}

std::array<TexelGrid, 6> read_cube_texture(const TextureBinding& texture) {
  std::array<TexelGrid, 6> faces;
  const TexturePicture first(texture.files[0]);
  if (first.is_exr_cube_map())
    throw Error("{}: the faces of an OpenEXR cube map are not OpenGL's; convert it to a panorama",
                texture.origin);
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (texture.files.size() == 1) {
      faces[face] = face_of(first, face);
      continue;
    }
    const TexturePicture picture = face == 0 ? first : TexturePicture(texture.files[face]);
    if (picture.width() != first.width() || picture.height() != first.width())
      throw Error("{}: the faces of a cube must be squares of one size", texture.files[face].string());
    faces[face] = picture.square_at(0, 0, first.width());
  }
  return faces;
}

}  // namespace geodesic::internal
