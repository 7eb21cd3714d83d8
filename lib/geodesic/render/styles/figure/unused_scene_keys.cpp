#include "geodesic/render/styles/figure/unused_scene_keys.h"

namespace geodesic::internal {
namespace {

using Keys = std::vector<std::string>;

/// Returns the rule for a part of a figure that reads only these sections and keys.
UnusedKeys all_but(Keys read) {
  read.emplace_back("units.length");
  if (std::ranges::count(read, "camera.inclination") > 0)
    read.insert(read.end(), {"camera.position", "camera.up_axis"});
  UnusedKeys rule = {true,
                     "no layer of the figure uses it",
                     {"black_hole", "camera", "disk", "solver", "units", "style", "image.samples",
                      "image.stokes", "image.frequencies", "animation", "system", "waves", "sky", "finish",
                      "halftone", "print", "overlay", "tendex", "annotations"},
                     read};
  std::erase_if(rule.keys, [&](const std::string& key) { return std::ranges::count(read, key) > 0; });
  return rule;
}

Keys with_disk_radii(Keys keys) {
  keys.insert(keys.end(), {"disk.type", "disk.inner_radius", "disk.outer_radius"});
  return keys;
}

/// Each overload returns the rule of one kind of layer. The first is for curves on the image of the disk.
UnusedKeys rule_of(const LineLayer& /*layer*/) {
  return all_but(with_disk_radii({"black_hole", "camera", "solver"}));
}
UnusedKeys rule_of(const IsoradialLayer& /*layer*/) { return all_but({"black_hole", "camera", "solver"}); }
UnusedKeys rule_of(const ShadowLayer& /*layer*/) { return all_but({"black_hole", "camera"}); }
UnusedKeys rule_of(const PointsLayer& /*layer*/) { return all_but({}); }
UnusedKeys rule_of(const RaysLayer& /*layer*/) {
  return all_but(with_disk_radii(
      {"black_hole", "camera.type", "camera.inclination", "camera.field_width", "camera.center", "solver"}));
}
UnusedKeys rule_of(const LightPathsLayer& /*layer*/) {
  UnusedKeys rule = rule_of(RaysLayer());
  rule.except.insert(rule.except.end(), {"disk.see_through", "disk.order_gains"});
  return rule;
}
UnusedKeys rule_of(const FluxProfileLayer& /*layer*/) { return all_but(with_disk_radii({"black_hole"})); }
UnusedKeys rule_of(const DeflectionLayer& /*layer*/) { return all_but({"black_hole"}); }
// A system changes the default of disk.type, which its embedded scene then holds.
UnusedKeys rule_of(const SystemLayer& /*layer*/) { return all_but({"system", "waves", "disk.type"}); }

UnusedKeys rule_of(const LineProfileLayer& /*layer*/) {
  return all_but(with_disk_radii({"black_hole", "camera.inclination", "solver", "disk.order_gains"}));
}

UnusedKeys rule_of(const SpectrumLayer& /*layer*/) {
  return all_but(with_disk_radii({"black_hole", "camera.inclination", "solver", "disk.order_gains",
                                  "units.mass", "units.accretion_rate"}));
}

/// Returns the rule of a layer that measures the light of whole pictures.
UnusedKeys measuring_rule() {
  return all_but({"black_hole", "camera", "disk", "solver", "animation", "system", "units", "image.samples"});
}

UnusedKeys rule_of(const SeriesLayer& /*layer*/) { return measuring_rule(); }
UnusedKeys rule_of(const PolarizationLayer& /*layer*/) { return measuring_rule(); }
UnusedKeys rule_of(const SpinAxisLayer& /*layer*/) {
  return all_but({"camera.hole_tilt", "camera.position_angle"});
}

/// The rules of light curves and rasters also depend on the disk.
template <class Kind>
UnusedKeys rule_with_disk(const Kind& layer, const DiskInfo& /*disk*/) {
  return rule_of(layer);
}

UnusedKeys rule_with_disk(const LightCurveLayer& layer, const DiskInfo& disk) {
  if (layer.is_in_janskys(disk)) return measuring_rule();
  Keys read = {"black_hole", "camera.inclination", "camera.azimuth", "solver", "disk", "animation"};
  if (layer.time_unit->kind != TimeUnit::Kind::mass) read.insert(read.end(), {"units.mass", "units.mjd"});
  return all_but(read);
}

UnusedKeys rule_with_disk(const RasterLayer& layer, const DiskInfo& disk) {
  if (layer.is_picture()) return {};
  if (layer.quantity(disk) != nullptr) return measuring_rule();
  return all_but({"black_hole", "camera", "disk", "solver", "animation", "system"});
}

}  // namespace

UnusedKeys scene_keys_unused_by(const LayerScene& layer) {
  const DiskInfo disk = layer.scene.world.disk->info();
  UnusedKeys rule = std::visit([&](const auto& kind) { return rule_with_disk(kind, disk); }, layer.layer);
  // Such gas cannot be in a scene without a mass and a distance.
  if (disk.radiometry == Radiometry::specific_intensity) std::erase(rule.keys, "units");
  return rule;
}

UnusedKeys scene_keys_unused_by(const PanelScene& panel, const FigureStyle& style) {
  if (panel.scene.annotations.exists())
    return all_but({"annotations", "black_hole", "camera", "disk", "units", "animation"});
  if (traits_of(panel.axis_kind).is_plot) return all_but({});
  Keys read = {"camera.type",         "camera.view", "camera.field_width",       "camera.center",
               "camera.vertical_fov", "camera.fov",  "camera.min_horizontal_fov"};
  if (style.in_microarcseconds()) read.insert(read.end(), {"units.mass", "units.distance"});
  return all_but(read);
}

}  // namespace geodesic::internal
