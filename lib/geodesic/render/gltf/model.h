// Reads glTF files through tinygltf, which checks neither indices nor the bounds of buffers.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <string_view>
#include <vector>

#include "geodesic/base/core/error.h"
#include "geodesic/render/gltf/curve.h"

namespace geodesic::internal {

/// Parses a .gltf or .glb file, and loads its buffers but none of its pictures.
tinygltf::Model parse_gltf(std::string_view bytes, const std::filesystem::path& folder);

/// Returns the keys of one sampler, whose values have `components` numbers each. Four make a rotation.
GltfCurve curve_of(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, int components);

/// Returns an item of one of the file's lists, which messages call `noun`.
template <class Item>
const Item& gltf_item(const std::vector<Item>& items, int index, const char* noun) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size())
    throw Error("it refers to {} {}, which does not exist", noun, index);
  return items[static_cast<std::size_t>(index)];
}

}  // namespace geodesic::internal
