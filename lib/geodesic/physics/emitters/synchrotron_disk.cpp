#include "geodesic/physics/emitters/synchrotron_disk.h"

#include "geodesic/base/core/unused_keys.h"
#include "geodesic/physics/spacetime/kerr.h"

namespace geodesic::internal {

// Nearly all the light comes from within this radius.
Annulus SynchrotronDisk::outline(double spin) const { return {1.1 * horizon_radius(spin), 15, false}; }

std::vector<std::string> SynchrotronDisk::color_keys() const {
  std::vector<std::string> keys;
  FalseColor scratch;
  for (const Field& field : scratch.fields()) keys.push_back(field.key);
  return keys;
}

FieldTable SynchrotronDisk::with_light_fields(FieldTable gas,
                                              const std::vector<std::string>& temperature_keys) {
  gas = with_unused_keys(std::move(gas), {{!electrons.reads_temperature(),
                                           "these electrons have no temperature", temperature_keys}});
  const FieldTable measuring = {order_gains_field(order_gains), beam_field(beam),
                                field("sampling", sampling_,
                                      {.range = {0.1, 100},
                                       .help = "Multiplies the number of points at which each ray samples "
                                               "the gas. Raise it to check that a result has converged."})};
  return first_used_in(RenderStep::shading,
                       joined(joined(std::move(gas), electrons.fields()), joined(measuring, look.fields())));
}

}  // namespace geodesic::internal
