#include "geodesic/physics/emitters/parabolic_jet.h"

#include <fmt/format.h>

#include "geodesic/base/core/unused_keys.h"
#include "geodesic/physics/emitters/jet_medium.h"

namespace geodesic::internal {
namespace {

constexpr double kMostSlenderness = 100;

}  // namespace

FieldTable ParabolicJet::fields() {
  FieldTable table = {
      field("length", length,
            {.unit = "M",
             .range = {5, 1e5},
             .help = "The distance from the hole at which each jet has faded out."}),
      field("base_radius", base_radius,
            {.unit = "M", .range = {0.1, 1e4}, .help = "The jet's radius in the equatorial plane."}),
      field(
          "tip_radius", tip_radius,
          {.unit = "M",
           .range = {0.1, 1e5},
           .help =
               "Its radius at the height `length`. The radius's square grows in proportion to the height."}),
      field("lorentz_factor", lorentz_factor,
            {.range = {1, 100},
             .help = "The Lorentz factor of the flow, for observers with no angular momentum."}),
      field(
          "brightness", brightness,
          {.range = {0, 1e12}, .help = "Roughly the luminance across the base, before any frequency shift."}),
      field("emission_index", emission_index,
            {.range = {-10, 10}, .help = "The emission is proportional to this power of the jet's radius."}),
      field("temperature", temperature,
            {.unit = "K",
             .range = {1000, 1e8},
             .help = "The light has the spectrum of a blackbody at this temperature, which decides how "
                     "shifts change it."}),
      colors_field(colors,
                   "A ramp from the hole (0) to the tip (1) that gives the jet's colour, in place of the "
                   "blackbody's."),
      field("hollowness", hollowness,
            {.range = {0, 1},
             .help = "How much of the light comes from the jet's wall, and not from its spine."}),
      field("turbulence", turbulence,
            {.range = {0, 2}, .help = "The contrast of the filaments and the knots."}),
      field("twist", twist,
            {.unit = "turns",
             .range = {-20, 20},
             .help = "How often the filaments wind around the jet, from the base to the tip."}),
      field("seed", seed,
            {.range = {0, 2147483647}, .help = "The random seed of the filaments and the knots."})};
  return with_unused_keys(first_used_in(RenderStep::shading, std::move(table)),
                          {{turbulence == 0, "jet.turbulence is 0", {"twist", "seed"}}});
}

std::optional<Conflict> ParabolicJet::conflict() const {
  if (tip_radius < base_radius)
    return Conflict{"tip_radius",
                    fmt::format("{} is less than the base's radius, {}", tip_radius, base_radius)};
  if (tip_radius * kMostSlenderness < length)
    return Conflict{"tip_radius",
                    fmt::format("{} is less than 1/{} of the length, which is too thin for rays to find",
                                tip_radius, kMostSlenderness)};
  return std::nullopt;
}

std::unique_ptr<Medium> ParabolicJet::medium(const EmitterSetting& setting) const {
  return jet_medium(*this, setting);
}

GEODESIC_DEFINE_KIND(ParabolicJet)

}  // namespace geodesic::internal
