// The `jet` section of a scene: transparent gas that streams out along the spin axis, on both sides.
#pragma once

#include <memory>
#include <optional>

#include "geodesic/physics/emitters/disk.h"

namespace geodesic::internal {

class JetKind : public Kind<JetKind> {
 public:
  static const std::vector<Entry>& kinds();

  virtual bool exists() const { return false; }
  virtual bool changes_with_time() const { return false; }
  /// Checks the jet's keys against each other. Paths count from the jet.
  virtual std::optional<Conflict> conflict() const { return std::nullopt; }
  /// It is null unless the jet exists. The medium absorbs no light.
  virtual std::unique_ptr<Medium> medium(const EmitterSetting& /*setting*/) const { return nullptr; }
};

using Jet = AnyKind<JetKind>;

}  // namespace geodesic::internal
