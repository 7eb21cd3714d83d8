#include "geodesic/color/thermal.h"

#include "geodesic/color/cie_observer.h"
#include "geodesic/math/elementary.h"

namespace geodesic::internal {
namespace {

constexpr double kFirstOctave = 8;
constexpr double kOctaves = 22;
constexpr double kNodesPerOctave = 256;

/// 2hc² in W·nm⁴/(m²·sr), hc/k in nm·K, and lumens per watt.
constexpr double kFirstRadiation = 1.191042972e20;
constexpr double kSecondRadiation = 1.438776877e7;
constexpr double kLuminousEfficacy = 683;

struct Node {
  Rgb color;
  double luminance;
};

Node integrated(double kelvin) {
  std::array<double, 3> xyz{};
  double wavelength = kFirstWavelengthNm;
  for (const auto& matching : kCieObserver) {
    const double radiance = kFirstRadiation / (square(square(wavelength)) * wavelength) /
                            (exp(kSecondRadiation / (wavelength * kelvin)) - 1);
    for (std::size_t i = 0; i < xyz.size(); ++i) xyz[i] += matching[i] * radiance;
    wavelength += kWavelengthStepNm;
  }
  const double x = xyz[0] / xyz[1];
  const double z = xyz[2] / xyz[1];
  const Rgb color = {3.2409699 * x - 1.5373832 - 0.4986108 * z,
                     std::max(-0.9692436 * x + 1.8759675 + 0.0415551 * z, 0.0),
                     std::max(0.0556301 * x - 0.2039770 + 1.0569715 * z, 0.0)};
  return {1 / color.luminance() * color, kLuminousEfficacy * kWavelengthStepNm * xyz[1]};
}

/// Evenly spaced within each octave of temperature, so that a number's bits find its place.
const std::vector<Node>& nodes() {
  static const std::vector<Node> kNodes = [] {
    std::vector<Node> table(static_cast<std::size_t>(kOctaves * kNodesPerOctave) + 2);
    for (std::size_t i = 0; i < table.size(); ++i)
      table[i] = integrated(rough_exp2(kFirstOctave + static_cast<double>(i) / kNodesPerOctave));
    return table;
  }();
  return kNodes;
}

template <class Value>
Value interpolated(double kelvin, Value Node::*member) {
  const double place = min(max(rough_log2(max(kelvin, 1.0)) - kFirstOctave, 0.0), kOctaves) * kNodesPerOctave;
  const auto index = static_cast<std::size_t>(place);
  const std::vector<Node>& table = nodes();
  return lerped(table[index].*member, table[index + 1].*member, place - static_cast<double>(index));
}

}  // namespace

Rgb thermal_color(double kelvin) { return interpolated(kelvin, &Node::color); }

double thermal_luminance(double kelvin) {
  return kelvin > rough_exp2(kFirstOctave) ? interpolated(kelvin, &Node::luminance) : 0;
}

double temperature_of_color_index(double b_minus_v) {
  return 4600 * (1 / (0.92 * b_minus_v + 1.7) + 1 / (0.92 * b_minus_v + 0.62));
}

}  // namespace geodesic::internal
