#include <fmt/format.h>
#include <fmt/ranges.h>

#include "geodesic/base/core/text.h"
#include "geodesic/render/camera/pose.h"
#include "geodesic/verify/fit/findings.h"

namespace geodesic::internal {
namespace {

/// Returns an assignment of a vector, which is rounded to at most a 10,000th of `scale`.
std::string vector_assignment(const char* key, std::vector<double> numbers, double scale) {
  double step = 1e-9;
  while (step < 1e-5 * scale) step *= 10;
  for (double& number : numbers) number = round(number / step) * step + 0.0;
  return fmt::format("camera.{}=[{:.7g}]", key, fmt::join(numbers, ","));
}

/// Puts a hypothesis into words and keys. Lengths are in the unit of its convention's scene.
class HypothesisWords {
 public:
  explicit HypothesisWords(const Hypothesis& hypothesis)
      : hypothesis_(hypothesis),
        scene_(hypothesis.convention->scene),
        view_(scene_.world.camera->viewpoint()) {}

  void add_conventions(Findings& findings) const {
    const Convention& convention = *hypothesis_.convention;
    std::vector<std::string> sets = convention.sets;
    if (convention.has_other_launch) sets.pop_back();
    const char* unit = scene_.units.length == LengthUnit::mass ? "M" : "Schwarzschild radii";
    if (convention.unit == Convention::Unit::other_in_results)
      findings.add("length_unit", fmt::format("the radii are in {}, unlike the scene's lengths", unit), sets);
    if (convention.unit == Convention::Unit::other_throughout)
      findings.add("length_unit", fmt::format("the shader takes the scene's lengths to be in {}", unit),
                   sets);
    if (!convention.has_other_launch) return;
    findings.add(
        "coordinate_launch",
        view_->launch == RayLaunch::coordinate
            ? "rays start along the pixel's direction in flat coordinates, not as an observer sees it"
            : "rays start as an observer sees the pixel's direction, not in flat coordinates",
        {convention.sets.back()});
  }

  void add_keys(Findings& findings) const {
    using enum Parameter;
    const char* degrees_if_angle = view_ == nullptr ? "" : "°";
    const auto add = [&](Parameter which, const char* type, const char* noun, const char* suffix) {
      if (!hypothesis_.varies(which)) return;
      findings.add(
          type, fmt::format("{0} is {1:.6g}{3}, not {2:.6g}{3}", noun, fitted(which), given(which), suffix),
          sets_for(which));
    };
    add(log_field_of_view, "field_of_view", "the field of view", degrees_if_angle);
    add(inclination, "inclination", "the inclination", "°");
    add(log_distance, "distance", "the camera's distance", "");
    add(spin, "spin", "the spin", "");
    if (hypothesis_.varies(azimuth)) {
      const double offset = wrap_angle((fitted(azimuth) - given(azimuth)) * kDegree) / kDegree;
      std::vector<std::string> sets = sets_for(azimuth);
      std::ranges::copy(turned_aim(), std::back_inserter(sets));
      findings.add("azimuth_offset", fmt::format("the azimuth is offset by {:.6g}°", offset), sets);
    }
    std::vector<std::string> aim;
    for (const Parameter which : members_of(hypothesis_.free & kAimMistakes))
      aim.push_back(sets_for(which)[0]);
    if (!aim.empty()) findings.add("camera_aim", "the camera is aimed or rolled otherwise", aim);
  }

  void add_others(Findings& findings) const {
    using enum Parameter;
    const Parameters& values = hypothesis_.values;
    if (hypothesis_.predictor->reflection() == Reflection::mirrored)
      findings.add("mirrored", "the candidate is mirrored left to right");
    if (hypothesis_.predictor->reflection() == Reflection::azimuth_reversed)
      findings.add("azimuth_reversed",
                   "the azimuth runs the other way, as it does if the two arguments of atan are swapped or "
                   "the picture is mirrored");
    if (hypothesis_.varies(log_radius_unit)) {
      findings.add("gain", fmt::format("a constant gain: radius is {:.4g} times the reference's",
                                       exp(hypothesis_.given()[log_radius_unit] - values[log_radius_unit])));
    }
    if (hypothesis_.varies(offset_right) || hypothesis_.varies(offset_down)) {
      findings.notes.push_back(
          fmt::format("each pixel is sampled {:.3g} pixels to the right of its centre and {:.3g} above it, "
                      "which no key describes",
                      values[offset_right], 0 - values[offset_down]));
    }
    if (hypothesis_.varies(log_stretch)) {
      findings.notes.push_back(
          fmt::format("the view is {:.4g} times as wide as square pixels would make it, so check the "
                      "shader's aspect ratio",
                      exp(values[log_stretch])));
    }
  }

 private:
  double in_scene_unit(Parameter which, double value) const {
    const bool is_length =
        which == Parameter::log_distance ||
        (view_ == nullptr && (which == Parameter::log_field_of_view || which == Parameter::aim_right ||
                              which == Parameter::aim_up));
    return WorldParameters::key_value(which, value) / (is_length ? scene_.units.length_in_m() : 1);
  }
  double fitted(Parameter which) const { return in_scene_unit(which, hypothesis_.values[which]); }
  double given(Parameter which) const { return in_scene_unit(which, hypothesis_.given()[which]); }

  World fitted_world() const {
    return hypothesis_.predictor->parameters().world_with(hypothesis_.values).value_or(scene_.world);
  }

  std::string position() const {
    const double distance = fitted(Parameter::log_distance);
    const Vec3 place = -distance * facing_axes(*fitted_world().camera).forward;
    return vector_assignment("position", view_->placement.numbers_of(place), distance);
  }

  /// Returns the assignments that turn the camera's target and its `up` with the azimuth.
  std::vector<std::string> turned_aim() const {
    if (view_ == nullptr) return {};
    Placement turned = fitted_world().camera->viewpoint()->placement;
    std::vector<std::string> sets;
    if (turned.look_at != view_->placement.look_at) {
      for (double& number : turned.look_at) number /= scene_.units.length_in_m();
      sets.push_back(vector_assignment("look_at", turned.look_at, fitted(Parameter::log_distance)));
    }
    if (turned.up != view_->placement.up)
      sets.push_back(vector_assignment("up", turned.up, length(turned.in_hole_frame(turned.up))));
    return sets;
  }

  std::vector<std::string> sets_for(Parameter which) const {
    if (which == Parameter::spin) return {fmt::format("black_hole.spin={:.7g}", fitted(which))};
    const bool is_place =
        which == Parameter::inclination || which == Parameter::log_distance || which == Parameter::azimuth;
    if (is_place && view_ != nullptr && !view_->placement.position.empty()) return {position()};
    std::vector<std::string> sets = {fmt::format(
        "camera.{}={:.7g}", hypothesis_.predictor->parameters().camera_key(which), fitted(which))};
    if (which == Parameter::log_distance && view_ != nullptr && view_->hole_size)
      sets.emplace_back("camera.hole_size=auto");
    return sets;
  }

  const Hypothesis& hypothesis_;
  const SceneSettings& scene_;
  const Viewpoint* view_;
};

std::string describe_law(const Hypothesis& hypothesis) {
  if (!hypothesis.varies(Parameter::newtonian))
    return "light bends by another law: the picture is right far from the hole, and wrong near it";
  const MarchFaults faults = hypothesis.values.faults();
  if (abs(faults.constant_speed - 1) < 0.2 && abs(faults.newtonian) < 0.1)
    return "light bends by another law, as it does if the velocity is normalised after each step";
  const auto tidy = [](double value) { return round(100 * value) / 100 + 0.0; };
  return fmt::format(
      "light bends by another law: the force is about {:.3g}/r² + {:.3g}h²/r⁴ in units of M, where the right "
      "one is 3h²/r⁴ alone",
      tidy(faults.newtonian), tidy(3 * (1 + faults.extra_bending)));
}

}  // namespace

void add_ray_findings(const Explanation& explanation, Findings& findings) {
  const HypothesisWords words(explanation.hypothesis);
  words.add_conventions(findings);
  words.add_keys(findings);
  words.add_others(findings);
  if (explanation.fault == Explanation::Fault::wrong_bending)
    findings.add("wrong_bending", describe_law(explanation.hypothesis));
  if (explanation.fault == Explanation::Fault::coarse_steps && !explanation.is_slight)
    findings.causes.push_back(coarse_steps_cause());
}

Cause coarse_steps_cause() {
  return {"coarse_steps",
          "the law of bending is right, but it is integrated roughly: take shorter steps, use a method of a "
          "higher order, and interpolate to the disk's plane"};
}

}  // namespace geodesic::internal
