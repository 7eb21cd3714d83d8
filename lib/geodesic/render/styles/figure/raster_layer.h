// The keys of a raster layer. rasters.h renders it.
#pragma once

#include "geodesic/render/styles/figure/axis.h"
#include "geodesic/render/styles/figure/layer_base.h"
#include "geodesic/render/styles/figure/light_quantities.h"

namespace geodesic::internal {

/// Something that a raster layer can show.
struct RasterChannel {
  /// `other` is any column of a ray's record that needs no special handling, and `light` is measured in
  /// janskys.
  enum class Kind { flux, fate, other, redshift, picture, light };

  std::string name;
  Kind kind;
  const LightQuantity* quantity = nullptr;  ///< What a channel of the kind `light` shows.
};

/// Returns the channel that a raster layer shows by default.
const RasterChannel* flux_raster_channel();

struct RasterLayer : LayerBase {
  static constexpr const char* kType = "raster";
  static constexpr const char* kHelp = "A channel in false colour, or a picture in any other style.";
  static constexpr AxisKind kAxisKind = AxisKind::sky;

  const RasterChannel* channel = flux_raster_channel();
  double dpi = 300;
  int resolution = 256;
  const Colormap* colormap = find_colormap("inferno");
  AxisScale scale = AxisScale::linear;
  std::optional<double> min;
  std::optional<double> max;
  bool color_bar = true;
  std::string label = kAutomaticLabel;

  bool is_picture() const { return channel->kind == RasterChannel::Kind::picture; }
  bool has_sign() const { return channel->quantity != nullptr && channel->quantity->has_sign; }
  /// Returns what the layer measures in janskys, or null. The flux of gas with a specific intensity is that.
  const LightQuantity* quantity(const DiskInfo& disk) const;

  FieldTable fields();
  std::optional<Conflict> conflict() const;
  LayerRequirements requirements(const DiskInfo& disk) const;
  bool takes_beam() const { return channel == flux_raster_channel() || channel->quantity != nullptr; }
  std::vector<std::pair<std::string, std::string>> texts() const { return {{"label", label}}; }
};

}  // namespace geodesic::internal
