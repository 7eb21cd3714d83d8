#include "geodesic/verify/fit/hypothesis.h"

#include <fmt/core.h>

#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

constexpr int kMostDigits = 7;

double with_digits(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

/// Returns values of a key that are close to `exact`, from the roundest to the most precise.
std::vector<double> roundings_of(Parameter key, double exact) {
  constexpr double kMostChange = 2e-3;
  const bool may_be_zero = key != Parameter::log_field_of_view && key != Parameter::log_distance;
  std::vector<double> values;
  if (may_be_zero && abs(exact) < 5 * kMostChange) values.push_back(0);
  for (int digits = 1; digits <= kMostDigits; ++digits) {
    const double value = with_digits(exact, digits);
    if (abs(value - exact) <= kMostChange * abs(exact) && (key != Parameter::spin || abs(value) < 1))
      values.push_back(value);
  }
  return values;
}

}  // namespace

ParameterSet Hypothesis::moved() const {
  ParameterSet result;
  for (const Parameter member : members_of(free)) {
    if (abs(values[member] - given()[member]) > 100 * scale_of(member).difference_step)
      result |= only(member);
  }
  return result;
}

int Hypothesis::mistakes() const {
  return convention->changes() + static_cast<int>((free & ~kMarchFaults).count()) +
         ((free & kMarchFaults).any() ? 1 : 0) + (predictor->reflection() == Reflection::none ? 0 : 1);
}

HypothesisFitter::HypothesisFitter(std::vector<Observation> observations, Size size, double rounding, Isa isa)
    : observations_(std::move(observations)), size_(size), isa_(isa) {
  constexpr double kNegligibleShare = 5e-5;
  const Point middle = 0.5 * Point{1.0 * size.width, 1.0 * size.height};
  for (const Observation& seen : observations_) {
    negligible_error_ += length(Point{seen.column + 0.5, seen.row + 0.5} - middle);
    rounding_error_ += seen.pixels_per_log_radius + seen.pixels_per_azimuth + seen.pixels_per_sky_angle;
  }
  negligible_error_ *= kNegligibleShare / static_cast<double>(observations_.size());
  rounding_error_ *= rounding / static_cast<double>(observations_.size());
}

Hypothesis HypothesisFitter::start_from(const Convention& convention, Reflection reflection) const {
  const auto predictor = std::make_shared<Predictor>(convention.scene.world, size_, reflection, isa_);
  return {std::make_shared<Convention>(convention), predictor, predictor->parameters().given()};
}

std::vector<Residual> HypothesisFitter::residuals(const Hypothesis& hypothesis) const {
  return hypothesis.predictor->residuals(hypothesis.values, observations_);
}

Hypothesis HypothesisFitter::roughly_aimed(Hypothesis hypothesis) const {
  constexpr int kSteps = 8;
  const Parameters start = hypothesis.values;
  const double step = exp(start[Parameter::log_field_of_view]) / kSteps;
  for (int right = -kSteps; right <= kSteps; ++right) {
    for (int up = -kSteps; up <= kSteps; ++up) {
      Hypothesis aimed = hypothesis;
      aimed.values[Parameter::aim_right] = start[Parameter::aim_right] + right * step;
      aimed.values[Parameter::aim_up] = start[Parameter::aim_up] + up * step;
      aimed.error = trimmed_error(residuals(aimed));
      if (aimed.error < hypothesis.error) hypothesis = aimed;
    }
  }
  return hypothesis;
}

Hypothesis HypothesisFitter::fitted(Hypothesis hypothesis, const ParameterSet& free,
                                    double useful_error) const {
  hypothesis.free = free & hypothesis.predictor->parameters().available();
  for (const Parameter fixed : members_of(~hypothesis.free))
    hypothesis.values[fixed] = hypothesis.given()[fixed];
  const std::vector<Parameter> members = members_of(hypothesis.free);
  std::vector<double> start;
  std::vector<ParameterScale> scales;
  for (const Parameter member : members) {
    start.push_back(hypothesis.values[member]);
    scales.push_back(scale_of(member));
  }
  const auto with = [&](const std::vector<double>& numbers) {
    Parameters values = hypothesis.values;
    for (std::size_t i = 0; i < members.size(); ++i) values[members[i]] = numbers[i];
    return values;
  };
  const ResidualFunction function = [&](const std::vector<double>& numbers) {
    return hypothesis.predictor->residuals(with(numbers), observations_);
  };
  hypothesis.values =
      with(minimize_residuals(function, start, scales, {negligible_error_ / 100, useful_error}));
  hypothesis.error = trimmed_error(residuals(hypothesis));
  return hypothesis;
}

Hypothesis HypothesisFitter::simplified(Hypothesis hypothesis, double error_limit) const {
  // These shortcuts save most of the fits below in the usual cases.
  for (const ParameterSet& dropped : {~kMarchFaults, kRareMistakes, ~hypothesis.moved() & ~kMarchFaults}) {
    if ((hypothesis.free & dropped).none()) continue;
    const Hypothesis simpler = fitted(hypothesis, hypothesis.free & ~dropped, error_limit);
    if (simpler.error <= error_limit) hypothesis = simpler;
  }
  // A parameter that is needed nearly always stays so when others are reset, and is tried again only at the
  // end.
  for (int pass = 0; pass < 2; ++pass) hypothesis = with_fewer_parameters(hypothesis, error_limit);
  return hypothesis;
}

Hypothesis HypothesisFitter::with_fewer_parameters(Hypothesis hypothesis, double error_limit) const {
  for (ParameterSet doubtful = hypothesis.free & ~kMarchFaults; doubtful.any(); doubtful &= hypothesis.free) {
    std::optional<Hypothesis> best;
    for (const Parameter member : members_of(doubtful)) {
      const Hypothesis simpler = fitted(hypothesis, hypothesis.free & ~only(member), error_limit);
      if (simpler.error > error_limit) doubtful &= ~only(member);
      if (simpler.error <= (best ? best->error : error_limit)) best = simpler;
    }
    hypothesis = best.value_or(hypothesis);
  }
  return hypothesis;
}

Hypothesis HypothesisFitter::rounded(Hypothesis hypothesis) const {
  const double error_limit = 1.3 * hypothesis.error + negligible_error_ / 4;
  double& azimuth = hypothesis.values[Parameter::azimuth];
  if (hypothesis.varies(Parameter::azimuth)) azimuth = wrap_angle(azimuth * kDegree) / kDegree;
  for (const Parameter member : members_of(hypothesis.free & kKeyParameters)) {
    const double exact = WorldParameters::key_value(member, hypothesis.values[member]);
    for (const double value : roundings_of(member, exact)) {
      hypothesis.values[member] = WorldParameters::parameter_value(member, value);
      if (trimmed_error(residuals(hypothesis)) <= error_limit) break;
    }
    if (abs(hypothesis.values[member] - hypothesis.given()[member]) < 1e-9) hypothesis.free &= ~only(member);
  }
  return hypothesis;
}

double roundest_between(double low, double high, double wanted) {
  for (int digits = 1; digits < kMostDigits; ++digits) {
    for (const double near : {wanted, (low + high) / 2}) {
      const double value = with_digits(near, digits);
      if (value >= low && value <= high) return value;
    }
  }
  return with_digits(wanted, kMostDigits);
}

}  // namespace geodesic::internal
