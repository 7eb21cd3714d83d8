// Reads the motion of a camera from a .gltf or .glb file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "geodesic/render/animation/camera_motion.h"

namespace geodesic::internal {

/// Which camera of a file is wanted. Each name may be empty if the file leaves no choice.
struct GltfChoice {
  std::string node;
  std::string animation;
};

/// `bytes` are the contents of the file at `path`, beside which any separate buffers lie. The camera's
/// parents and their animations count too. It throws if the file is damaged, or has no single perspective
/// camera.
CameraMotion read_gltf_camera(std::string_view bytes, const std::filesystem::path& path,
                              const GltfChoice& choice);

}  // namespace geodesic::internal
