#pragma once

#include "geodesic/physics/emitters/disk.h"

namespace geodesic::internal {

/// The thin accretion disk of Page and Thorne (1974): a surface of gas on circular orbits.
struct ThinDisk final : DiskKind {
  static constexpr const char* kType = "thin";
  static constexpr const char* kHelp = "A Page-Thorne disk in the equatorial plane, orbiting in +φ.";

  std::optional<double> inner_radius;
  double outer_radius = 90;
  bool plunging = false;
  bool see_through = false;
  std::vector<double> order_gains = {1};
  Atmosphere surface_layer;
  DiskLook look;
  std::vector<HotSpot> hot_spots;

  FieldTable fields() override;
  DiskInfo info() const override { return {.has_surface = true, .changes_with_time = !hot_spots.empty()}; }
  std::optional<Conflict> conflict(double spin) const override;

  std::unique_ptr<Surface> surface(const EmitterSetting& setting) const override;
  Annulus annulus(double spin) const override;
  bool has_plunging_gas(double spin) const override;
  OrderGains gains() const override { return OrderGains::of_list(order_gains); }
  std::span<const HotSpot> spots() const override { return hot_spots; }
  DiskLook surface_look() const override { return look; }
  Atmosphere atmosphere() const override { return surface_layer; }
  std::vector<AssetUse> textures() override { return {{&look.texture, "texture"}}; }

  std::vector<std::string> color_keys() const override;

  void make_see_through() override { see_through = true; }
  void remove_surface_spots() override { hot_spots.clear(); }
};

}  // namespace geodesic::internal
