#include "geodesic/render/styles/figure/system_curves.h"

#include "geodesic/physics/nbody/debris.h"
#include "geodesic/physics/nbody/plunge.h"
#include "geodesic/physics/nbody/waves.h"

namespace geodesic::internal {
namespace {

/// Clamps a time to the history. A negative time counts back from the end.
double time_in(const History& history, double time) {
  return std::clamp(time < 0 ? history.duration + time : time, 0.0, history.duration);
}

std::vector<double> times_of(const History& history, const SystemLayer& layer) {
  const double from = time_in(history, layer.from);
  const double to = time_in(history, layer.to.value_or(history.duration));
  std::vector<double> times = WaveObserver(history, {}).sample_times();
  std::erase_if(times, [&](double time) { return time <= from || time >= to; });
  if (from >= to) return {};
  times.insert(times.begin(), from);
  times.push_back(to);
  return times;
}

Point projected(Vec3 place, const OrbitsLayer& layer) {
  return {place.x, layer.view == ViewPlane::top ? place.y : place.z};
}

}  // namespace

std::array<Polyline, 2> waveforms_of(const History& history, const WaveSettings& settings,
                                     const WaveformLayer& layer) {
  const WaveObserver observer(history, settings);
  const double scale = observer.distance() / history.total_mass;
  std::array<Polyline, 2> curves;
  for (const double time : times_of(history, layer)) {
    const Strain strain = observer.strain_from(time);
    curves[0].push_back({time, scale * strain.plus});
    curves[1].push_back({time, scale * strain.cross});
  }
  return curves;
}

std::map<int, Polyline> orbits_of(const History& history, const OrbitsLayer& layer) {
  std::map<int, Polyline> orbits;
  for (const double time : times_of(history, layer)) {
    for (const Body& body : history.bodies_at(time))
      orbits[body.id].push_back(projected(body.position, layer));
  }
  return orbits;
}

std::map<int, Polyline> plunges_of(const History& history, const OrbitsLayer& layer) {
  constexpr int kSteps = 400;
  std::map<int, Polyline> paths;
  for (const Event& event : history.events) {
    if (event.kind != EventKind::merger && event.kind != EventKind::swallowed) continue;
    const Plunge plunge(event);
    const double from = std::max(event.time, time_in(history, layer.from));
    const double to =
        std::min(event.time + plunge.duration(), time_in(history, layer.to.value_or(history.duration)));
    for (int step = 0; step <= kSteps && from < to; ++step) {
      const double time = from + (to - from) * step / kSteps;
      const Bodies bodies = history.bodies_at(time);
      const auto remnant = std::ranges::find(bodies, event.after[0].id, &Body::id);
      if (remnant == bodies.end()) break;
      for (const Body& body : plunge.pair_at(time - event.time, *remnant))
        paths[body.id].push_back(projected(body.position, layer));
    }
  }
  return paths;
}

double mass_of(const History& history, int id) {
  Bodies bodies;
  for (const Epoch& epoch : history.epochs) {
    epoch.bodies_at(epoch.times().front(), bodies);
    if (const auto body = std::ranges::find(bodies, id, &Body::id); body != bodies.end()) return body->mass;
  }
  return 0;
}

Polyline debris_of(const std::shared_ptr<const History>& history, const OrbitsLayer& layer) {
  Polyline points;
  for (const Particle& particle :
       Debris(history).at(time_in(*history, layer.to.value_or(history->duration)))) {
    if (particle.swallowed_by < 0) points.push_back(projected(particle.position, layer));
  }
  return points;
}

}  // namespace geodesic::internal
