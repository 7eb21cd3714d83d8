#pragma once

#include "geodesic/physics/emitters/parabolic_jet.h"

namespace geodesic::internal {

std::unique_ptr<Medium> jet_medium(const ParabolicJet& jet, const EmitterSetting& setting);

}  // namespace geodesic::internal
