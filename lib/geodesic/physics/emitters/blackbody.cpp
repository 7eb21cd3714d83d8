#include "geodesic/physics/emitters/blackbody.h"

#include <cassert>

#include "geodesic/physics/emitters/page_thorne.h"

namespace geodesic::internal {
namespace {

// These constants are in SI units.
constexpr double kLightSpeed = 299792458;
constexpr double kPlanck = 6.62607015e-34;
constexpr double kBoltzmann = 1.380649e-23;
constexpr double kStefanBoltzmann = 5.670374419184429e-8;
constexpr double kSolarMass = 1.988409870698051e30;
constexpr double kSolarMassAsLength = 1476.6250380501;
constexpr double kYear = 365.25 * 86400;
constexpr double kJansky = 1e-26;

/// Returns the photon occupation number 1/(eˣ − 1), for x = hν/kT > 0. A series avoids cancellation at small
/// x.
double occupation(double x) {
  if (x < 0.01) return 1 / x - 0.5 + x / 12 - x * x * x / 720;
  return x < 700 ? 1 / (exp(x) - 1) : 0;
}

/// Applies the Stefan-Boltzmann law to the peak of the Page-Thorne flux, whose unit is 3Ṁc²/(8π(GM/c²)²).
double peak_temperature_of(const PhysicalUnits& units, double spin) {
  assert(units.mass);
  const double power = units.solar_masses_per_year() * kSolarMass / kYear * square(kLightSpeed);
  const double flux =
      3 * power / (8 * kPi * square(*units.mass * kSolarMassAsLength)) * PageThorne(spin).peak_flux();
  return sqrt(sqrt(flux / kStefanBoltzmann));
}

}  // namespace

Blackbody::Blackbody(const PhysicalUnits& units, double spin, double color_correction)
    : frequency_(units.frequency),
      dilution_(1 / square(square(color_correction))),
      peak_temperature_(peak_temperature_of(units, spin)),
      peak_exponent_(kPlanck * frequency_ / (kBoltzmann * peak_temperature_ * color_correction)),
      unit_occupation_(std::max(occupation(peak_exponent_), 1e-200)) {}

double Blackbody::intensity(double flux) const {
  return flux > 0 ? occupation(peak_exponent_ / sqrt(sqrt(flux))) / unit_occupation_ : 0;
}

double Blackbody::unit() const {
  return 2 * kPlanck * frequency_ * square(frequency_ / kLightSpeed) / kJansky * unit_occupation_ * dilution_;
}

}  // namespace geodesic::internal
