#pragma once

#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/fields.h"
#include "geodesic/physics/synchrotron/kappa.h"
#include "geodesic/physics/synchrotron/power_law.h"

namespace geodesic::internal {

/// The keys of a disk that describe the distribution of its electrons.
struct ElectronSettings {
  /// One value of the key `emissivity`.
  struct Distribution {
    const char* name;
    std::unique_ptr<Electrons> (*make)(const ElectronSettings&, Isa);
    std::vector<std::string> keys;  ///< The keys that it alone reads.
    bool (*reads_temperature)(const ElectronSettings&);
  };

  static const std::vector<Distribution>& distributions();

  const Distribution* distribution = distributions().data();
  PowerLaw power_law;
  KappaDistribution kappa;

  FieldTable fields();
  std::optional<Conflict> conflict() const;

  bool reads_temperature() const { return distribution->reads_temperature(*this); }
  std::unique_ptr<Electrons> make(Isa isa) const { return distribution->make(*this, isa); }
};

}  // namespace geodesic::internal
