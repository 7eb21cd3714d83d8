// An edge of the candidate's disk lies between the last radius that it shows and the next one that its pixels
// would show if the disk went on.
#include <fmt/core.h>

#include "geodesic/scene/sections.h"
#include "geodesic/verify/fit/findings.h"

namespace geodesic::internal {
namespace {

/// The radii, in M, between which an edge lies.
struct EdgeBracket {
  double shown;   ///< The candidate shows this radius.
  double absent;  ///< It lacks this one.

  bool may_be_at(double radius, double absent_precision) const {
    const double outwards = absent > shown ? 1 : -1;
    return outwards * (radius / shown - 1) > -kRadiusPrecision &&
           outwards * (absent / radius - 1) > -absent_precision;
  }

  double roundest(double unit) const {
    const double far = std::clamp(absent, 0.99 * shown, 1.01 * shown);
    return roundest_between(std::min(shown, far) * (1 - kRadiusPrecision / 4) / unit,
                            std::max(shown, far) * (1 + kRadiusPrecision / 4) / unit, shown / unit);
  }
};

/// Returns the radius at which each pixel's ray first crosses the disk's plane, or 0 if it does not.
std::vector<double> first_crossings(const Hypothesis& hypothesis, Size size) {
  std::vector<double> radii(size.pixels());
  parallel_for(static_cast<std::size_t>(size.height), [&](std::size_t row) {
    std::vector<Observation> pixels(static_cast<std::size_t>(size.width));
    for (int column = 0; Observation & pixel : pixels)
      pixel = {column++, static_cast<int>(row), PixelHit{1, 0, 0}};
    for (std::size_t index = size.index_of(0, static_cast<int>(row));
         const PredictedRay& ray : hypothesis.predictor->predict(hypothesis.values, pixels)) {
      const std::optional<PlaneCrossing>& crossing = ray.crossings[0];
      radii[index++] = crossing && crossing->inverse_radius > 0 ? 1 / crossing->inverse_radius : 0;
    }
  });
  return radii;
}

struct DiskExtent {
  EdgeBracket inner, outer;
  bool has_gaps;  ///< Whether many pixels between the edges lack the disk too.
};

bool has_gaps_between(double inner, double outer, const std::vector<double>& radii, const RayData& data) {
  constexpr double kMargin = 1.03;
  constexpr std::size_t kEmptyOneIn = 50;
  std::size_t between = 0;
  std::size_t empty = 0;
  for (int row = 0; row < data.size().height; ++row) {
    for (int column = 0; column < data.size().width; ++column) {
      const double radius = radii[data.size().index_of(column, row)];
      if (radius < kMargin * inner || radius > outer / kMargin) continue;
      ++between;
      if (!data.hit_at(column, row)) ++empty;
    }
  }
  return kEmptyOneIn * empty > between;
}

/// Returns nothing if the candidate has no hits.
std::optional<DiskExtent> bracket_edges(const Hypothesis& hypothesis, const RayData& data) {
  const double unit = exp(hypothesis.values[Parameter::log_radius_unit]);
  const RadiusRange shown = shown_radii(data);
  EdgeBracket inner = {unit * shown.least, 0};
  EdgeBracket outer = {unit * shown.most, HUGE_VAL};
  if (outer.shown == 0) return std::nullopt;
  const std::vector<double> radii = first_crossings(hypothesis, data.size());
  for (const double radius : radii) {
    if (radius < inner.shown * (1 - kRadiusPrecision)) inner.absent = std::max(inner.absent, radius);
    if (radius > outer.shown * (1 + kRadiusPrecision)) outer.absent = std::min(outer.absent, radius);
  }
  return DiskExtent{inner, outer, has_gaps_between(inner.shown, outer.shown, radii, data)};
}

/// Returns the assignments that allow gas inside the ISCO, which only an exact solver can show.
std::vector<std::string> plunging_sets(const World& world) {
  if (world.solver->info().is_exact) return {"disk.plunging=true"};
  return {"disk.plunging=true", "solver.type=reference"};
}

void add_inner_edge(EdgeBracket edge, double given, double isco, const World& world, Findings& findings) {
  const double unit = world.units.length_in_m();
  const bool is_inside_isco = edge.shown < isco * (1 - kRadiusPrecision);
  double radius = edge.roundest(unit);
  if (!is_inside_isco && radius * unit < isco)
    radius = roundest_between(isco / unit, isco * (1 + kRadiusPrecision) / unit,
                              isco * (1 + kRadiusPrecision / 2) / unit);
  std::vector<std::string> sets = {fmt::format("disk.inner_radius={:.7g}", radius)};
  if (!is_inside_isco)
    return findings.add("inner_radius",
                        fmt::format("the disk's inner radius is {:.6g}, not {:.6g}", radius, given / unit),
                        sets);
  std::ranges::copy(plunging_sets(world), std::back_inserter(sets));
  findings.add(
      "inner_radius",
      fmt::format("the disk reaches {:.6g}, inside the ISCO at {:.6g}, while the scene's ends at {:.6g}",
                  radius, isco / unit, given / unit),
      sets);
}

}  // namespace

void add_edge_findings(const Explanation& explanation, const RayData& data, Findings& findings) {
  const Hypothesis& hypothesis = explanation.hypothesis;
  World world = hypothesis.convention->scene.world;
  if (!world.disk->info().has_surface) return;
  const auto edges = bracket_edges(hypothesis, data);
  if (!edges) return;
  const auto& [inner, outer, has_gaps] = *edges;
  if (has_gaps)
    findings.notes.emplace_back(
        "parts of the disk are missing between its edges, as they are if rays run out of steps or stop "
        "early");
  const double unit = world.units.length_in_m();
  const double isco = isco_radius(hypothesis.values[Parameter::spin]);
  const FieldValue stated = find_by_key(world.disk->fields(), "inner_radius")->get();
  const double given_inner = std::holds_alternative<double>(stated) ? std::get<double>(stated) : isco;
  const double given_outer = world.annulus().outer_radius;
  const double precision = explanation.radius_precision;
  // Whatever leaves gaps in the disk may also have cut its edges back.
  if (!inner.may_be_at(given_inner, has_gaps ? HUGE_VAL : precision)) {
    add_inner_edge(inner, given_inner, isco, world, findings);
  } else if (given_inner < isco && hypothesis.varies(Parameter::spin)) {
    for (const std::string& assignment : plunging_sets(world)) findings.set(assignment);
  }
  if (outer.may_be_at(given_outer, has_gaps ? HUGE_VAL : precision)) return;
  const double radius = outer.roundest(unit);
  findings.add("outer_radius",
               fmt::format("the disk's outer radius is {:.6g}, not {:.6g}", radius, given_outer / unit),
               {fmt::format("disk.outer_radius={:.7g}", radius)});
}

}  // namespace geodesic::internal
