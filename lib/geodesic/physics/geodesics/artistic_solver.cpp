#include "geodesic/physics/geodesics/artistic_solver.h"

#include <algorithm>
#include <optional>

#include "geodesic/base/color/srgb.h"
#include "geodesic/base/core/unused_keys.h"

namespace geodesic::internal {
namespace {

constexpr Vec3 kTowardsHole = {0, 0, 1};

/// A solver that deflects each ray once, with no frequency shift. `bend` returns the new direction, or
/// nothing if the ray is captured.
template <class Bend>
class ThinLens final : public Solver {
 public:
  ThinLens(const Observer& observer, Bend bend) : axes_(axes_facing_hole(observer)), bend_(std::move(bend)) {}

  void trace(const RayBatch& rays, RayOutputs /*wanted*/, TracedBatch& result) const override {
    result.count = rays.count;
    result.failed = 0;
    result.hits.count = 0;
    RayEnds& ends = result.ends;
    for (std::size_t i = 0; i < rays.count; ++i) {
      const std::optional<Vec3> sky = bend_(rays.at(i));
      ends.fate[i] = ends.topology[i] = static_cast<int>(sky ? Fate::sky : Fate::horizon);
      ends.energy[i] = 1;
      ends.angular_momentum[i] = 0;
      ends.set_sky(i, axes_.to_outer(sky.value_or(Vec3())));
    }
  }

 private:
  Axes axes_;
  Bend bend_;
};

template <class Bend>
std::unique_ptr<Solver> thin_lens(const Observer& observer, const Bend& bend) {
  return std::make_unique<ThinLens<Bend>>(observer, bend);
}

Vec3 sheared(Vec3 view, double tilt) {
  const auto [sin, cos] = sincos_degrees(tilt);
  return {view.x, view.y, view.z + sin / cos * view.y};
}

/// Returns the deflection of a ray this many degrees from the hole, from 0 to 180, before the correction that
/// makes it vanish at 180°. The formula is chosen for its look and has no physical basis.
double raw_deflection(const ArtisticSolver& lens, double degrees) {
  return pow(std::max(1 - degrees / lens.reach, 0.0), lens.falloff) * (lens.turn + degrees);
}

std::optional<Vec3> bent(const ArtisticSolver& lens, Vec3 ray) {
  const Vec3 view = sheared(ray, lens.tilt);
  const double degrees = angle_between(view, kTowardsHole) / kDegree;
  if (degrees < lens.shadow) return std::nullopt;
  const double turn =
      raw_deflection(lens, degrees) - raw_deflection(lens, 180) * pow(degrees / 180, lens.seam_power);
  const auto [sin, cos] = sincos_degrees(degrees - turn);
  const double off_axis = sqrt(square(view.x) + square(view.y));
  return off_axis == 0 ? Vec3{0, 0, cos} : Vec3{sin * view.x / off_axis, sin * view.y / off_axis, cos};
}

}  // namespace

FieldTable ArtisticSolver::fields() {
  FieldTable table = {
      field("turn", turn,
            {.unit = "degrees",
             .range = {0, 720},
             .help = "The deflection of a ray aimed straight at the hole."}),
      field("reach", reach,
            {.unit = "degrees",
             .range = {1, 3600},
             .help = "The angle from the hole at which the deflection reaches 0."}),
      field("falloff", falloff,
            {.range = {0.1, 100}, .help = "The exponent with which the deflection falls off."}),
      field("seam_power", seam_power,
            {.range = {1, 100},
             .help = "Hides the seam opposite the hole: the deflection at 180°, times (α/180°) to this "
                     "power, is subtracted."}),
      field("shadow", shadow,
            {.unit = "degrees", .range = {0, 170}, .help = "The angular radius of the shadow."}),
      field("glow", glow_radiance,
            {.range = {0, 1e6}, .help = "The radiance of a glow at the shadow's edge, in the color style."}),
      field("glow_width", glow_width,
            {.unit = "degrees",
             .range = {1e-3, 180},
             .help = "The angle over which the glow falls by a factor of e."}),
      color_field("glow_color", glow_color, {.help = "The colour of the glow."}),
      field(
          "tilt", tilt,
          {.unit = "degrees", .range = {-80, 80}, .help = "Shears the rays, so that the ring leans back."})};
  return with_unused_keys(std::move(table),
                          {{glow_radiance == 0, "solver.glow is 0", {"glow_width", "glow_color"}}});
}

std::unique_ptr<Solver> ArtisticSolver::build(const TraceSetup& setting, Isa /*isa*/) const {
  return thin_lens(setting.observer, [lens = *this](Vec3 view) { return bent(lens, view); });
}

std::optional<Conflict> ArtisticSolver::conflict(const SolverDemands& demands) const {
  if (demands.camera_distance) return std::nullopt;
  return Conflict{"solver.type", "artistic turns angles, so it needs a camera that is not distant"};
}

std::optional<Glow> ArtisticSolver::glow() const {
  return Glow{linear_of_hex(glow_color), [lens = *this](Vec3 view) {
                const double beyond =
                    angle_between(sheared(view, lens.tilt), kTowardsHole) / kDegree - lens.shadow;
                return lens.glow_radiance * exp(-std::clamp(beyond / lens.glow_width, 0.0, 700.0));
              }};
}

GEODESIC_DEFINE_KIND(ArtisticSolver)

std::unique_ptr<Solver> build_flat_solver(const Observer& observer) {
  return thin_lens(observer, [distant = observer.distant](Vec3 view) {
    return std::optional(distant ? kTowardsHole : normalized(view));
  });
}

}  // namespace geodesic::internal
