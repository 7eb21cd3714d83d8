#include "geodesic/render/animation/camera_track.h"

#include <fmt/format.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/files/files.h"
#include "geodesic/render/animation/animation.h"
#include "geodesic/render/animation/chan_file.h"
#include "geodesic/render/camera/viewpoint.h"
#include "geodesic/render/gltf/gltf_camera.h"
#include "geodesic/render/tracing/world.h"

namespace geodesic::internal {

FieldTable CameraTrack::fields() {
  FieldTable table = {
      file.file_field("file", "A .chan, .gltf or .glb file."),
      file.hash_field("hash"),
      field("scale", scale,
            {.unit = "M per unit of the file",
             .range = {1e-12, 1e12},
             .help = "Multiplies the file's positions."}),
      choice_field("up_axis", up_axis, {{UpAxis::y, "y"}, {UpAxis::z, "z"}},
                   {.help = "The file's axis that runs along the spin axis, as for `camera.up_axis`."}),
      field("start", start,
            {.range = {-1e9, 1e9},
             .words = {"auto"},
             .help = "The frame of a .chan file, or the second of a glTF file, that is the film's first "
                     "frame. `auto` is the file's first key."}),
      field("rotation_order", rotation_order,
            {.words = {"ZXY", "XYZ", "XZY", "YXZ", "YZX", "ZYX"},
             .help = "The order in which a .chan file's rotations are applied. Nuke's default is ZXY, and "
                     "Blender's is XYZ."}),
      text_field("node", node,
                 {.help = "The name of the camera's node, if a glTF file has several cameras."}),
      text_field(
          "animation", animation,
          {.help = "The name of the one animation to play, if a glTF file has several for the camera."})};
  return with_unused_keys(std::move(table),
                          {{!is_chan(), "only a .chan file has angles", {"rotation_order"}},
                           {is_chan(), "only a glTF file has names", {"node", "animation"}}});
}

bool CameraTrack::is_chan() const { return extension_of(file.file) == ".chan"; }

std::vector<std::string> CameraTrack::keys() const {
  std::vector<std::string> paths = {"camera.distance", "camera.inclination", "camera.azimuth",
                                    "camera.position", "camera.look_at",     "camera.up"};
  if (motion_.has_field_of_view)
    paths.insert(paths.end(), {"camera.vertical_fov", "camera.min_horizontal_fov"});
  return paths;
}

std::vector<AssetUse> CameraTrack::assets() {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 30U;
  return {{&file, "file", true, [this](const std::string& bytes) { read(bytes); }, kMaxBytes}};
}

void CameraTrack::read(const std::string& bytes) {
  const std::string extension = extension_of(file.path);
  if (is_chan()) {
    motion_ = read_chan(bytes, rotation_order, file.path.string());
  } else if (extension == ".gltf" || extension == ".glb") {
#ifdef GEODESIC_WITH_TINYGLTF
    motion_ = read_gltf_camera(bytes, file.path, {node, animation});
#else
    throw Error("{}: this build has no tinygltf, and so reads only .chan files", file.path.string());
#endif
  } else {
    throw Error("{}: a camera's file must end in .chan, .gltf or .glb", file.path.string());
  }
}

std::optional<Conflict> CameraTrack::conflict(const TrackedScene& scene, bool follows_another) const {
  const CameraKind& camera = *scene.world().camera;
  if (camera.is_at_infinity() || !camera.info().is_planar)
    return Conflict{"", "a camera track needs camera.type to be pinhole"};
  if (follows_another) return Conflict{"", "it would undo an earlier track of the camera"};
  if (start > motion_.last_time)
    return Conflict{"start", fmt::format("the file ends at {}", motion_.last_time)};
  return std::nullopt;
}

double CameraTrack::pace(const TrackedScene& scene) const {
  return motion_.counts_frames ? scene.animation().fps : 1;
}

void CameraTrack::apply(double seconds, TrackedScene& scene) const {
  const CameraSample sample = motion_.at(start.value_or(motion_.first_time) + pace(scene) * seconds);
  const Vec3 position = scale / scene.length_unit() * sample.position;
  if (length(position) * scene.length_unit() < Viewpoint::kLeastRadius)
    throw Error(
        "{}: at {:.6g} seconds the camera is at the centre of the hole, which lies at the file's origin",
        file.path.string(), seconds);
  if (!(length(position) <= 1e9 && length(sample.forward + sample.up) > 0))
    throw Error("{}: at {:.6g} seconds the camera has no orientation, or is past the limit of 1e9 M",
                file.path.string(), seconds);
  Placement in_file;
  in_file.up_axis = up_axis;
  const Placement& in_scene = scene.world().camera->viewpoint()->placement;
  const auto set = [&](const char* path, Vec3 v) {
    scene.set(path, in_scene.numbers_of(in_file.in_hole_frame({v.x, v.y, v.z})));
  };
  set("camera.position", position);
  set("camera.look_at", position + length(position) * sample.forward);
  set("camera.up", sample.up);
  if (!sample.vertical_fov) return;
  scene.set_number("camera.vertical_fov", *sample.vertical_fov);
  scene.set_number("camera.min_horizontal_fov", 0);
}

// The last key is a frame of the film too.
std::optional<double> CameraTrack::end_time(const TrackedScene& scene) const {
  return (motion_.last_time - start.value_or(motion_.first_time)) / pace(scene) + 1 / scene.animation().fps;
}

GEODESIC_DEFINE_KIND(CameraTrack)

}  // namespace geodesic::internal
