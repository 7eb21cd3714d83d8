// The observed flux is g⁴F(r), for the frequency shift g (Luminet 1979). If a candidate has gⁿ instead, the
// logarithm of its flux over the right one is (n − 4) ln g.
#include <fmt/core.h>

#include "geodesic/physics/emitters/page_thorne.h"
#include "geodesic/verify/fit/findings.h"

namespace geodesic::internal {
namespace {

/// The columns of the regression. Those after the first two stand in for a radial profile of the shader's
/// own.
struct FluxSamples {
  std::array<std::vector<double>, 5> columns;  ///< They hold ln g, 1, ln r, (ln r)² and ln F.
  std::vector<double> log_ratios;
};

FluxSamples flux_samples(const Explanation& explanation, const RayData& data) {
  const Hypothesis& hypothesis = explanation.hypothesis;
  const PageThorne emission(hypothesis.values[Parameter::spin]);
  const double unit = exp(hypothesis.values[Parameter::log_radius_unit]);
  FluxSamples samples;
  for (std::size_t i = 0;
       const PredictedRay& ray : hypothesis.predictor->predict(hypothesis.values, explanation.observations)) {
    const Observation& seen = explanation.observations[i++];
    const double flux = data.flux_at(seen.column, seen.row).value_or(0);
    const double x = seen.hit ? sqrt(unit * seen.hit->radius) : 0;
    // The flux is too steep at the inner edge to be compared.
    if (flux < 1e-30 || x < 1.05 * emission.isco_x() || x > 1e4) continue;
    const double shift = orbit_frequency_shift(emission.spin(), x, ray.energy, ray.angular_momentum);
    if (!(shift > 1e-3)) continue;
    const std::array row = {log(shift), 1.0, 2 * log(x), square(2 * log(x)),
                            log(emission.flux(x) / emission.peak_flux())};
    for (std::size_t c = 0; c < row.size(); ++c) samples.columns[c].push_back(row[c]);
    samples.log_ratios.push_back(log(flux) - 4 * row.front() - row.back());
  }
  return samples;
}

/// Returns n if ln g, beside the other columns, leaves no more than this share of the scatter.
std::optional<double> exponent_with(const FluxSamples& samples, std::size_t column_count, double share) {
  const std::span<const std::vector<double>> columns = std::span(samples.columns).first(column_count);
  const LinearFit with_shift = fit_linear(columns, samples.log_ratios);
  const double scatter = fit_linear(columns.subspan(1), samples.log_ratios).rms_residual;
  const double exponent = 4 + with_shift.coefficients[0];
  // A reversed Doppler shift resembles a negative exponent.
  const bool is_clear = scatter > 3e-3 && with_shift.rms_residual < share * scatter &&
                        abs(exponent - 4) > 0.05 && exponent > -0.5;
  return is_clear ? std::optional(exponent) : std::nullopt;
}

}  // namespace

void add_flux_findings(const Explanation& explanation, const RayData& data, Findings& findings) {
  const FluxSamples samples = flux_samples(explanation, data);
  if (samples.log_ratios.size() < 30) return;
  std::optional<double> exponent = exponent_with(samples, 2, 0.02);
  // With misplaced rays the shift itself is uncertain, and more columns would find a false exponent.
  if (!exponent && explanation.fault != Explanation::Fault::wrong_bending)
    exponent = exponent_with(samples, samples.columns.size(), 0.1);
  if (!exponent) return;
  findings.add("shift_exponent",
               fmt::format("the flux scales with the frequency shift g as g^{:.3g}, not as g^4",
                           round(100 * *exponent) / 100 + 0.0));
}

}  // namespace geodesic::internal
