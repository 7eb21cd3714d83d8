#pragma once

#include "geodesic/physics/emitters/disk.h"

namespace geodesic::internal {

/// A layer of turbulent gas, as in films. turbulence.h holds its medium.
struct VolumeDisk final : DiskKind {
  static constexpr const char* kType = "volume";
  static constexpr const char* kHelp =
      "A layer of turbulent gas on circular orbits, which emits and absorbs.";

  enum class Palette { gargantua, ember, polar, blackbody };

  std::optional<double> inner_radius;
  double outer_radius = 18.7;
  double thickness = 0.72;
  double taper = 1;
  double optical_depth = 1.2;
  double turbulence = 1;
  double corrugation = 0.5;
  double detail = 0;
  std::optional<double> detail_size;
  double emission_index = -2.5;
  double brightness = 1;
  Palette palette = Palette::gargantua;
  std::vector<ColorStop> colors;
  double temperature = 4500;
  TemperatureLaw temperature_law = TemperatureLaw::uniform;
  int particles = 0;
  double particle_brightness = 1;
  double time = 0;
  int seed = 1;
  std::vector<double> order_gains = {1};
  std::vector<HotSpot> hot_spots;

  FieldTable fields() override;
  DiskInfo info() const override { return {.has_medium = true, .radiometry = Radiometry::relative}; }
  std::optional<Conflict> conflict(double spin) const override;

  std::unique_ptr<Medium> medium(const EmitterSetting& setting) const override;
  Annulus midplane(double spin) const override;
  Annulus outline(double spin) const override;
  OrderGains gains() const override { return OrderGains::of_list(order_gains); }
  std::span<const HotSpot> spots() const override { return hot_spots; }

  std::vector<std::string> color_keys() const override { return {"palette", "colors", "temperature"}; }

  void simplify_for_draft(int longer_side) override {
    if (longer_side < 400) particles = 0;
  }

  /// The size of the largest clumps in the middle of the disk, in M, or 0 if there is no detail.
  double clump_size() const { return detail > 0 ? detail_size.value_or(0.7 * thickness) : 0; }
  /// The factor that turns the unshifted blackbody into the palette's colour, at the disk's brightness.
  Rgb palette_gain() const;

 private:
  FieldTable light_fields();
};

}  // namespace geodesic::internal
