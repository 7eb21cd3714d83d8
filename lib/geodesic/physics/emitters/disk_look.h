// The appearance of a thin disk in the color style: its temperature, opacity, streaks and texture.
#pragma once

#include "geodesic/base/color/color_ramp.h"
#include "geodesic/base/files/asset.h"

namespace geodesic::internal {

/// How the temperature of a disk depends on the radius.
enum class TemperatureLaw { page_thorne, power, uniform };

/// The keys that decide how the color style shows the surface of a disk.
struct DiskLook {
  enum class Pattern { gas, chequer };

  Pattern pattern = Pattern::gas;
  double chequer_size = 2;
  int chequer_sectors = 24;
  double temperature = 5500;
  TemperatureLaw temperature_law = TemperatureLaw::page_thorne;
  double brightness = 1;
  std::vector<ColorStop> colors = {};
  double opacity = 1;
  double fade = 0;
  double streaks = 0;
  double streak_scale = 2;
  double shear = 100;
  int seed = 1;
  Asset texture = {};

  FieldTable fields();

  /// Whether light from behind may come through.
  bool has_gaps() const { return opacity < 1 || fade > 0 || texture.is_named(); }
  bool is_chequered() const { return pattern == Pattern::chequer; }
  /// Whether it has markings that move with the gas.
  bool has_pattern() const { return (streaks > 0 && !is_chequered()) || texture.is_named(); }

 private:
  FieldTable chequer_fields();
};

}  // namespace geodesic::internal
