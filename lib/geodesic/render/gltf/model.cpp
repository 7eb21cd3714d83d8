#include "geodesic/render/gltf/model.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

template <class Stored>
double component_at(const unsigned char* bytes) {
  Stored value = 0;
  std::memcpy(&value, bytes, sizeof value);
  if constexpr (std::is_integral_v<Stored>)
    return std::max(1.0 * value / std::numeric_limits<Stored>::max(), -1.0);
  return value;
}

struct ComponentType {
  int code;
  std::size_t size;
  double (*read)(const unsigned char*);
};

/// Animations hold floats, or integers that stand for fractions of their range.
constexpr std::array<ComponentType, 5> kComponentTypes = {
    {{TINYGLTF_COMPONENT_TYPE_FLOAT, 4, component_at<float>},
     {TINYGLTF_COMPONENT_TYPE_BYTE, 1, component_at<std::int8_t>},
     {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, 1, component_at<std::uint8_t>},
     {TINYGLTF_COMPONENT_TYPE_SHORT, 2, component_at<std::int16_t>},
     {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, 2, component_at<std::uint16_t>}}};

std::vector<double> accessor_numbers(const tinygltf::Model& model, int index, int components) {
  const tinygltf::Accessor& accessor = gltf_item(model.accessors, index, "accessor");
  const auto* const type = std::ranges::find(kComponentTypes, accessor.componentType, &ComponentType::code);
  if (type == kComponentTypes.end() ||
      tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)) != components)
    throw Error("accessor {} has the wrong type for its animation", index);
  if (accessor.sparse.isSparse || accessor.bufferView < 0)
    throw Error("accessor {} is sparse or compressed; export the file without either", index);
  const tinygltf::BufferView& view = gltf_item(model.bufferViews, accessor.bufferView, "buffer view");
  const std::vector<unsigned char>& data = gltf_item(model.buffers, view.buffer, "buffer").data;
  const std::size_t size = type->size * static_cast<std::size_t>(components);
  const std::size_t stride = std::max(view.byteStride, size);
  if (accessor.count == 0) throw Error("accessor {} has no keys", index);
  if (std::max({view.byteOffset, accessor.byteOffset, accessor.count}) > data.size() ||
      view.byteOffset + accessor.byteOffset + (accessor.count - 1) * stride + size > data.size())
    throw Error("accessor {} runs past the end of its buffer", index);
  std::vector<double> numbers;
  for (std::size_t key = 0; key < accessor.count; ++key) {
    for (std::size_t offset = 0; offset < size; offset += type->size) {
      numbers.push_back(type->read(&data[view.byteOffset + accessor.byteOffset + key * stride + offset]));
      if (!(abs(numbers.back()) <= 1e12))
        throw Error("accessor {}: value {} is not a number within ±1e12", index, key);
    }
  }
  return numbers;
}

GltfCurve::Interpolation interpolation_named(const std::string& name) {
  if (name == "STEP") return GltfCurve::Interpolation::step;
  if (name == "CUBICSPLINE") return GltfCurve::Interpolation::cubic_spline;
  if (name != "LINEAR") throw Error("unknown interpolation {}", in_quotes(name));
  return GltfCurve::Interpolation::linear;
}

}  // namespace

tinygltf::Model parse_gltf(std::string_view bytes, const std::filesystem::path& folder) {
  if (trimmed(bytes).empty()) throw Error("it is empty");
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto...) { return true; }, nullptr);
  tinygltf::Model model;
  std::string errors;
  std::string warnings;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool is_read =
      bytes.starts_with("glTF")
          ? loader.LoadBinaryFromMemory(&model, &errors, &warnings,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size,
                                        folder.string())
          // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed too.
          : loader.LoadASCIIFromString(&model, &errors, &warnings, bytes.data(), size, folder.string());
  if (is_read) return model;
  if (errors.starts_with("File not found"))
    throw Error("a file that it needs is missing: {}",
                printable(trimmed(errors.substr(errors.find(':') + 1))));
  // The JSON parser's messages start with its own code for the error.
  if (errors.starts_with('[')) errors.erase(0, errors.find(' ') + 1);
  std::string cause;
  for (const char c : errors.substr(0, std::min(errors.find('\n'), errors.find("; last read"))))
    cause += c >= ' ' ? c : ' ';
  throw Error("it is not valid glTF, or is cut short: {}", trimmed(std::string_view(cause).substr(0, 300)));
}

GltfCurve curve_of(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, int components) {
  GltfCurve curve = {interpolation_named(sampler.interpolation),
                     components == 4,
                     accessor_numbers(model, sampler.input, 1),
                     {}};
  if (std::ranges::adjacent_find(curve.times, std::greater_equal()) != curve.times.end())
    throw Error("the times in accessor {} do not rise", sampler.input);
  const std::vector<double> numbers = accessor_numbers(model, sampler.output, components);
  for (std::size_t i = 0; i < numbers.size(); i += static_cast<std::size_t>(components))
    curve.values.push_back(
        {{numbers[i], numbers[i + 1], numbers[i + 2]}, curve.is_rotation ? numbers[i + 3] : 0});
  const std::size_t expected =
      curve.times.size() * (curve.interpolation == GltfCurve::Interpolation::cubic_spline ? 3 : 1);
  if (curve.values.size() != expected)
    throw Error("accessor {} has {} values, and its times call for {}", sampler.output, curve.values.size(),
                expected);
  return curve;
}

}  // namespace geodesic::internal
