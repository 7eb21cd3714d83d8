// Masks, which hide parts of a sky layer, and the batches of directions in which the sky is sampled.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "geodesic/base/noise/noise.h"

namespace geodesic::internal {

/// The keys that all masks share.
struct MaskKeys {
  double amount = 1;
  bool invert = false;

  /// Returns the fields of a derived mask, `own`, followed by the shared ones.
  FieldTable fields_with(FieldTable own);
};

struct NoiseMask : MaskKeys {
  static constexpr const char* kType = "noise";
  static constexpr const char* kHelp =
      "Random patches. Given the same seed, noise keys and angles as a nebula, it follows that nebula.";

  int seed = 1;
  NoiseSettings noise = {.octaves = 4};
  double low = 0.45;
  double high = 0.65;
  std::optional<double> power;

  FieldTable fields();
};

struct BandMask : MaskKeys {
  static constexpr const char* kType = "band";
  static constexpr const char* kHelp = "A band with a Gaussian profile around the layer's equator.";

  double width = 12;

  FieldTable fields();
};

struct CircleMask : MaskKeys {
  static constexpr const char* kType = "circle";
  static constexpr const char* kHelp = "A soft disc around the layer's direction.";

  double radius = 30;
  double feather = 20;

  FieldTable fields();
};

using Mask = std::variant<NoiseMask, BandMask, CircleMask>;

class PixelOutlines;

/// A batch of filter taps. Each is a unit direction on the sky, with the width in radians over which the sky
/// is to be averaged.
struct SkyTaps {
  static constexpr std::size_t kCapacity = NoiseBatch::kCapacity;
  std::array<Vec3, kCapacity> direction;
  std::array<double, kCapacity> width{};
  std::size_t count = 0;
  /// If this is set, each tap belongs to the pixel whose index in `outlines` is in `pixel`.
  const PixelOutlines* outlines = nullptr;
  std::array<std::uint32_t, kCapacity> pixel{};
};

/// Combines the sky's seed with that of a layer or a mask.
inline std::uint64_t combined_seed(int sky_seed, int own_seed) {
  return static_cast<std::uint64_t>(sky_seed) << 32U | static_cast<std::uint32_t>(own_seed);
}

/// Evaluates the product of a layer's masks.
class MaskStack {
 public:
  MaskStack(const std::vector<Mask>& masks, int sky_seed, Isa isa);

  /// Multiplies each tap's entry in `shares` by the masks' value there. The taps are in the layer's frame.
  void apply(const SkyTaps& taps, std::span<double> shares) const;

 private:
  struct Entry {
    Mask mask;
    std::optional<Noise> noise;
  };
  std::vector<Entry> entries_;
  Isa isa_;
};

}  // namespace geodesic::internal
