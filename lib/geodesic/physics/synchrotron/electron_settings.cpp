#include "geodesic/physics/synchrotron/electron_settings.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/physics/synchrotron/thermal.h"

namespace geodesic::internal {

const std::vector<ElectronSettings::Distribution>& ElectronSettings::distributions() {
  using Keys = const ElectronSettings&;
  static const std::vector<Distribution> kDistributions = {
      {"dexter",
       [](Keys, Isa isa) { return thermal_electrons(ThermalFit::dexter, isa); },
       {},
       [](Keys) { return true; }},
      {"pandya",
       [](Keys, Isa isa) { return thermal_electrons(ThermalFit::pandya, isa); },
       {},
       [](Keys) { return true; }},
      {"power_law",
       [](Keys keys, Isa isa) { return power_law_electrons(keys.power_law, isa); },
       {"power_index", "gamma_min", "gamma_max"},
       [](Keys) { return false; }},
      {"kappa",
       [](Keys keys, Isa isa) { return kappa_electrons(keys.kappa, isa); },
       {"kappa", "kappa_width"},
       [](Keys keys) { return !keys.kappa.width; }}};
  return kDistributions;
}

FieldTable ElectronSettings::fields() {
  FieldTable table = {
      table_field("emissivity", distribution, distributions(),
                  {.help = "The electrons: thermal, in the fit of Dexter (2016) or of Pandya et al. (2016), "
                           "or with a power-law or a kappa distribution."}),
      field("power_index", power_law.index,
            {.range = {1.5, 6.5}, .help = "p in the power law dn/dγ ∝ γ^−p."}),
      field("gamma_min", power_law.gamma_min,
            {.range = {1, 1e6}, .help = "The least Lorentz factor of the power law."}),
      field("gamma_max", power_law.gamma_max,
            {.range = {2, 1e12}, .help = "The greatest Lorentz factor of the power law."}),
      field("kappa", kappa.kappa,
            {.range = {3.1, 7.5}, .help = "κ of the kappa distribution, whose tail falls as γ^(1 − κ)."}),
      field("kappa_width", kappa.width,
            {.range = {1e-3, 1e4},
             .words = {"auto"},
             .help = "The kappa distribution's width w. `auto` is Θ(κ − 3)/κ, for the electrons' temperature "
                     "Θ in units of their rest energy."})};
  std::vector<UnusedKeys> rules;
  rules.reserve(distributions().size());
  for (const Distribution& other : distributions())
    rules.push_back(
        {&other != distribution, fmt::format("disk.emissivity is not {}", other.name), other.keys});
  return with_unused_keys(std::move(table), rules);
}

std::optional<Conflict> ElectronSettings::conflict() const {
  if (power_law.gamma_max > 1.001 * power_law.gamma_min) return std::nullopt;
  return Conflict{"gamma_max",
                  fmt::format("{} is not beyond gamma_min, {}", power_law.gamma_max, power_law.gamma_min)};
}

}  // namespace geodesic::internal
