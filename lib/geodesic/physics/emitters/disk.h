// The `disk` section of a scene: whatever shines around the hole. A disk has a surface in the equatorial
// plane, or a medium that fills a volume, or neither.
#pragma once

#include <span>

#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/kind.h"
#include "geodesic/physics/emitters/atmosphere.h"
#include "geodesic/physics/emitters/disk_look.h"
#include "geodesic/physics/emitters/false_color.h"
#include "geodesic/physics/emitters/hot_spots.h"
#include "geodesic/physics/emitters/order_gains.h"
#include "geodesic/physics/geodesics/solver.h"
#include "geodesic/physics/spacetime/units.h"
#include "geodesic/physics/transfer/medium.h"
#include "geodesic/physics/transfer/polarized_medium.h"

namespace geodesic::internal {

/// What the brightness of a disk means physically.
enum class Radiometry {
  thermal_flux,       ///< The bolometric flux of a blackbody, in units of F_max, from which janskys follow.
  relative,           ///< It has no physical unit.
  specific_intensity  ///< Janskys per steradian, at the scene's frequency.
};

struct DiskInfo {
  bool has_surface = false;
  bool has_medium = false;
  Radiometry radiometry = Radiometry::thermal_flux;
  bool changes_with_time = true;      ///< If it is false, a film may reuse the picture of an earlier frame.
  double beam_width = 0;              ///< The full width at half maximum of a telescope's blur, in µas.
  bool has_polarized_medium = false;  ///< Whether its medium is a PolarizedMedium.
  double bytes = 0;                   ///< The memory that its data take while it is rendered.
};

inline Field beam_field(double& beam_width) {
  return field(
      "beam", beam_width,
      {.unit = "µas", .range = {0, 1e9}, .help = "Full width at half maximum of a telescope's blur."});
}

struct DumpSeries;

/// The scale of a simulation's density, which the user gives or which follows from a flux.
struct MassUnit {
  std::optional<double> given;       ///< In grams.
  std::optional<double> total_flux;  ///< In janskys.
  std::optional<double> solved;      ///< The unit that gives `total_flux`, once a render has found it.

  std::optional<double> grams() const { return given ? given : solved; }
};

/// What a disk needs to know of the scene to make its surface or its medium.
struct EmitterSetting {
  double spin = 0;
  double camera_azimuth = 0;  ///< In radians.
  Clock clock = {};
  PhysicalUnits units = {};
  Isa isa = Isa::scalar;
};

/// Gives light to the rays that hit a disk in the equatorial plane.
class Surface {
 public:
  virtual ~Surface() = default;

  /// `wanted`, with whatever else `shade` reads.
  virtual RayOutputs needs(RayOutputs wanted) const { return wanted; }
  /// Fills in each hit's frequency shift and observed flux.
  virtual void shade(TracedBatch& batch) const = 0;
};

class DiskKind : public Kind<DiskKind> {
 public:
  static const std::vector<Entry>& kinds();

  virtual DiskInfo info() const = 0;
  /// Checks the disk's own keys against each other and the hole. Paths count from the disk.
  virtual std::optional<Conflict> conflict(double /*spin*/) const { return std::nullopt; }

  /// These three are null unless `info` says that the disk has them.
  virtual std::unique_ptr<Surface> surface(const EmitterSetting& /*setting*/) const { return nullptr; }
  virtual std::unique_ptr<Medium> medium(const EmitterSetting& /*setting*/) const { return nullptr; }
  virtual std::unique_ptr<PolarizedMedium> polarized_medium(const EmitterSetting& /*setting*/) const {
    return nullptr;
  }

  /// These two are null unless the disk is a simulation.
  virtual DumpSeries* dumps() { return nullptr; }
  virtual MassUnit* mass_unit() { return nullptr; }
  const DumpSeries* dumps() const { return const_cast<DiskKind*>(this)->dumps(); }
  const MassUnit* mass_unit() const { return const_cast<DiskKind*>(this)->mass_unit(); }

  /// The part of the plane that the surface covers.
  virtual Annulus annulus(double /*spin*/) const { return {}; }
  /// The part of the plane between the disk's edges. A hot flow has no edges, and gives an empty one.
  virtual Annulus midplane(double spin) const { return annulus(spin); }
  /// A part of the plane whose images show where the disk's images have their edges and rings.
  virtual Annulus outline(double spin) const { return annulus(spin); }

  /// Whether the surface reaches inside the ISCO, where its gas is falling and not on circular orbits.
  virtual bool has_plunging_gas(double /*spin*/) const { return false; }

  virtual OrderGains gains() const { return OrderGains::of_list({1}); }
  virtual std::span<const HotSpot> spots() const { return {}; }
  /// The radius of the first hot spot's orbit, on the surface or in the medium.
  virtual std::optional<double> first_spot_radius() const {
    return spots().empty() ? std::nullopt : std::optional(spots().front().radius);
  }
  /// How the color style shows the surface, and the pictures that this needs.
  virtual DiskLook surface_look() const { return {}; }
  virtual std::vector<AssetUse> textures() { return {}; }
  /// How the color style shows a polarised medium.
  virtual FalseColor false_color() const { return {}; }
  /// What the surface does to the light that is measured in janskys.
  virtual Atmosphere atmosphere() const { return {}; }

  /// The disk's keys that only the color style uses.
  virtual std::vector<std::string> color_keys() const { return {}; }

  /// Gives up detail that a draft with this many pixels on its longer side could not show, to save time.
  virtual void simplify_for_draft(int /*longer_side*/) {}
  /// From now on, rays go on after they hit the surface.
  virtual void make_see_through() {}
  /// From now on, a polarised medium shows every image order at its true brightness.
  virtual void remove_order_gains() {}
  /// Leaves out the hot spots of the surface, for a caller that adds their light itself.
  virtual void remove_surface_spots() {}
};

using Disk = AnyKind<DiskKind>;

}  // namespace geodesic::internal
