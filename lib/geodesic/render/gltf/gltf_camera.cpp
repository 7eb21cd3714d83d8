#include "geodesic/render/gltf/gltf_camera.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "geodesic/base/core/text.h"
#include "geodesic/render/gltf/model.h"

namespace geodesic::internal {
namespace {

/// A node's transform to its parent: a scaling, a rotation and a translation, or else a fixed matrix.
struct NodeMotion {
  GltfCurve translation, rotation, scale;
  std::vector<double> matrix;  ///< It has 16 numbers, column by column, or none.

  Vec3 direction_in_parent(Vec3 v, double seconds) const {
    if (!matrix.empty()) return v.x * column(0) + v.y * column(1) + v.z * column(2);
    const Vec3 factors = scale.at(seconds).vector;
    return rotation.at(seconds).rotated({factors.x * v.x, factors.y * v.y, factors.z * v.z});
  }
  Vec3 origin_in_parent(double seconds) const {
    return matrix.empty() ? translation.at(seconds).vector : column(3);
  }
  Vec3 column(std::size_t i) const { return {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]}; }
};

/// The camera's node, followed by its ancestors.
using NodeChainMotion = std::vector<NodeMotion>;

GltfCurve constant_curve(const std::vector<double>& numbers, std::size_t size, const Quaternion& otherwise) {
  if (numbers.empty()) return {.times = {}, .values = {otherwise}};
  if (numbers.size() != size)
    throw Error("a node's transform has {} numbers in place of {}", numbers.size(), size);
  return {.times = {}, .values = {{{numbers[0], numbers[1], numbers[2]}, size == 4 ? numbers[3] : 0}}};
}

NodeMotion rest_pose_of(const tinygltf::Node& node) {
  if (!node.matrix.empty() && node.matrix.size() != 16)
    throw Error("a node's matrix does not have 16 numbers");
  return {constant_curve(node.translation, 3, {}), constant_curve(node.rotation, 4, {}),
          constant_curve(node.scale, 3, {{1, 1, 1}}), node.matrix};
}

int camera_node_of(const tinygltf::Model& model, const std::string& name) {
  std::vector<int> matches;
  std::vector<std::string> names;
  for (int i = 0; const tinygltf::Node& node : model.nodes) {
    const int index = i++;
    if (node.camera < 0) continue;
    const std::string own_name = node.name.empty() ? std::to_string(index) : node.name;
    names.push_back(in_quotes(own_name));
    if (name.empty() || name == own_name) matches.push_back(index);
  }
  if (names.empty()) throw Error("it has no camera; in Blender, tick Include > Cameras when you export");
  if (matches.size() != 1)
    throw Error("set the track's `node` to the name of one camera, out of {}", listed(names, "and"));
  return matches[0];
}

std::vector<int> node_and_ancestors(const tinygltf::Model& model, int node) {
  std::vector<int> parents(model.nodes.size(), -1);
  for (int i = 0; const tinygltf::Node& parent : model.nodes) {
    for (const int child : parent.children) {
      gltf_item(parents, child, "node");
      parents[static_cast<std::size_t>(child)] = i;
    }
    ++i;
  }
  std::vector<int> chain;
  for (; node >= 0; node = parents[static_cast<std::size_t>(node)]) {
    if (chain.size() == parents.size()) throw Error("node {} is its own ancestor", node);
    chain.push_back(node);
  }
  return chain;
}

std::string animation_names(const tinygltf::Model& model) {
  std::vector<std::string> names;
  names.reserve(model.animations.size());
  for (const tinygltf::Animation& animation : model.animations) names.push_back(in_quotes(animation.name));
  return names.empty() ? "none" : listed(names, "and");
}

void add_animation(const tinygltf::Model& model, const tinygltf::Animation& animation,
                   const std::vector<int>& nodes, NodeChainMotion& chain) {
  for (const tinygltf::AnimationChannel& channel : animation.channels) {
    const auto found = std::ranges::find(nodes, channel.target_node);
    const std::string& path = channel.target_path;
    if (found == nodes.end() || (path != "translation" && path != "rotation" && path != "scale")) continue;
    NodeMotion& node = chain[static_cast<std::size_t>(found - nodes.begin())];
    GltfCurve& curve = path == "translation" ? node.translation
                       : path == "rotation"  ? node.rotation
                                             : node.scale;
    if (!node.matrix.empty()) throw Error("node {} is animated, and so must not have a matrix", *found);
    if (!curve.times.empty())
      throw Error("several animations move the camera; set the track's `animation` to one of {}",
                  animation_names(model));
    curve = curve_of(model, gltf_item(animation.samplers, channel.sampler, "sampler"),
                     path == "rotation" ? 4 : 3);
  }
}

NodeChainMotion chain_of(const tinygltf::Model& model, int camera_node, const std::string& animation_name) {
  const std::vector<int> nodes = node_and_ancestors(model, camera_node);
  NodeChainMotion chain(nodes.size());
  std::ranges::transform(nodes, chain.begin(),
                         [&](int node) { return rest_pose_of(gltf_item(model.nodes, node, "node")); });
  if (!animation_name.empty() &&
      std::ranges::count(model.animations, animation_name, &tinygltf::Animation::name) == 0)
    throw Error("it has no animation {}; it has {}", in_quotes(animation_name), animation_names(model));
  for (const tinygltf::Animation& animation : model.animations) {
    if (animation_name.empty() || animation.name == animation_name)
      add_animation(model, animation, nodes, chain);
  }
  return chain;
}

std::vector<GltfCurve*> animated_curves(NodeChainMotion& chain) {
  std::vector<GltfCurve*> curves;
  for (NodeMotion& node : chain) {
    curves.insert(curves.end(), {&node.translation, &node.rotation, &node.scale});
  }
  std::erase_if(curves, [](const GltfCurve* curve) { return curve->times.empty(); });
  return curves;
}

/// Whether a time that was stored as a 32-bit float is that of a frame.
bool is_on_frame(double seconds, double rate) {
  return abs(seconds - round(seconds * rate) / rate) <= 3e-7 * abs(seconds) + 1e-6;
}

/// glTF has no frame rate, but exporters write a key for each frame. This recognises whole rates from 8 to
/// 240, and those of NTSC, which are 1000/1001 of a whole one.
std::optional<double> rate_of_keys(const std::vector<double>& times) {
  if (times.size() < 2) return std::nullopt;
  const double whole = round(static_cast<double>(times.size() - 1) / (times.back() - times.front()));
  if (whole < 8 || whole > 240) return std::nullopt;
  for (const double rate : {whole, whole / 1.001}) {
    if (std::ranges::all_of(times, [&](double seconds) { return is_on_frame(seconds, rate); })) return rate;
  }
  return std::nullopt;
}

/// Finds the times of the motion, and takes the rounding errors out of those keys that lie on frames.
void set_timing(const std::vector<GltfCurve*>& curves, CameraMotion& motion) {
  if (curves.empty()) return;
  motion.frame_rate = rate_of_keys(
      std::ranges::max(curves, {}, [](const GltfCurve* curve) { return curve->times.size(); })->times);
  motion.first_time = HUGE_VAL;
  motion.last_time = -HUGE_VAL;
  for (GltfCurve* curve : curves) {
    for (double& seconds : curve->times) {
      if (const auto rate = motion.frame_rate; rate && is_on_frame(seconds, *rate))
        seconds = round(seconds * *rate) / *rate;
    }
    motion.first_time = std::min(motion.first_time, curve->times.front());
    motion.last_time = std::max(motion.last_time, curve->times.back());
  }
}

double vertical_fov_of(const tinygltf::Camera& camera) {
  if (camera.type != "perspective") throw Error("its camera is not a perspective one");
  const double degrees = camera.perspective.yfov / kDegree;
  if (!(degrees > 0 && degrees <= 179.9))
    throw Error("its camera's yfov, {}, is not between 0 and π", camera.perspective.yfov);
  return degrees;
}

CameraSample camera_at(const NodeChainMotion& chain, double vertical_fov, double seconds) {
  CameraSample sample = {{}, {0, 0, -1}, {0, 1, 0}, vertical_fov};
  for (const NodeMotion& node : chain) {
    sample.position = node.direction_in_parent(sample.position, seconds) + node.origin_in_parent(seconds);
    sample.forward = normalized(node.direction_in_parent(sample.forward, seconds));
    sample.up = normalized(node.direction_in_parent(sample.up, seconds));
  }
  return sample;
}

CameraMotion motion_in(const tinygltf::Model& model, const GltfChoice& choice) {
  if (std::ranges::count(model.extensionsUsed, "KHR_animation_pointer") > 0)
    throw Error(
        "it uses KHR_animation_pointer, which is not read; export it without, or use a .chan file for a "
        "zoom");
  const int node = camera_node_of(model, choice.node);
  const double vertical_fov =
      vertical_fov_of(gltf_item(model.cameras, gltf_item(model.nodes, node, "node").camera, "camera"));
  const auto chain = std::make_shared<NodeChainMotion>(chain_of(model, node, choice.animation));
  CameraMotion motion;
  motion.has_field_of_view = true;
  motion.at = [chain, vertical_fov](double seconds) { return camera_at(*chain, vertical_fov, seconds); };
  set_timing(animated_curves(*chain), motion);
  return motion;
}

}  // namespace

CameraMotion read_gltf_camera(std::string_view bytes, const std::filesystem::path& path,
                              const GltfChoice& choice) {
  try {
    return motion_in(parse_gltf(bytes, path.parent_path()), choice);
  } catch (const std::exception& error) {
    throw Error("{}: {}", path.string(), error.what());
  }
}

}  // namespace geodesic::internal
