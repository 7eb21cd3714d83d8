#include "geodesic/physics/nbody/debris.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/math/random.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// In one step, a particle turns about any body by at most this many radians.
constexpr double kMaxAnglePerStep = 0.08;
constexpr int kMaxSteps = 50000;

/// Fills the disrupted star with particles, at a density proportional to 1 − r²/R². They come in opposite
/// pairs and have the star's velocity, which conserves its centre of mass and its momentum.
void release(const Event& event, const SystemSettings& system, std::vector<Particle>& particles) {
  const Body& star = event.before[1];
  const int count = system.debris / 2 * 2;
  for (int id = event.first_debris_id; id < event.first_debris_id + count; id += 2) {
    RandomSequence random(static_cast<std::uint64_t>(system.seed), static_cast<std::uint64_t>(id));
    Vec3 offset;
    do {
      offset = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    } while (random.unit() >= 1 - squared_length(offset));
    particles.push_back(
        {id, &event, star.mass / count, event.time, star.position + star.radius * offset, star.velocity});
    particles.push_back(
        {id + 1, &event, star.mass / count, event.time, star.position - star.radius * offset, star.velocity});
  }
}

/// Lines the particles up along the direction of the hole, in which the tides stretch the star. They are
/// densest in the middle, where the strands meet, and each strand is symmetric about it, which conserves the
/// centre of mass.
void release_strands(const Event& event, const SystemSettings& system, std::vector<Particle>& particles) {
  const Body& star = event.before[1];
  const int count = system.debris / 2 * 2;
  const int strands = std::min(system.strands, count / 2);
  const Axes axes = axes_facing(normalized(star.position - event.before[0].position));
  int id = event.first_debris_id;
  for (int strand = 0; strand < strands; ++strand) {
    RandomSequence random(static_cast<std::uint64_t>(system.seed), static_cast<std::uint64_t>(id));
    const double aside = system.stream_width * random.unit();
    const double angle = random.between(0, 2 * kPi);
    const double winding = random.between(-3, 3);
    const double reach = random.between(0.6, 1);
    const int length = (count + strand) / strands;
    for (int i = 0; i < length; ++i) {
      const double s = (2 * i + 1.0) / length - 1;
      const auto [sin, cos] = sincos(angle + winding * abs(s));
      const double along = reach * s * (0.035 + 0.965 * square(s));
      const Vec3 offset = {aside * along * cos, aside * along * sin, along};
      particles.push_back({id++, &event, star.mass / count, event.time,
                           star.position + star.radius * axes.to_outer(offset), star.velocity});
      particles.back().strand = strand;
      particles.back().along_strand = s;
    }
  }
}

/// Integrates the orbits of particles through the recorded field of the bodies.
class ParticleIntegrator {
 public:
  explicit ParticleIntegrator(const History& history)
      : history_(history), has_1pn_(history.settings.has_order(1)) {}

  /// Advances `particle` by the whole steps that end by `time`, and returns a copy advanced to exactly
  /// `time`.
  Particle advance(Particle& particle, double time) {
    while (particle.swallowed_by < 0) {
      const double step = update_status(particle);
      if (particle.swallowed_by >= 0) break;
      if (particle.time + step > time) return rk4_step(particle, time - particle.time);
      if (++particle.steps > kMaxSteps)
        throw Error(
            "system.duration: debris is past the limit of {} steps for a particle, at time {:.6g}; end it "
            "before then",
            kMaxSteps, particle.time);
      particle = rk4_step(particle, step);
    }
    return particle;
  }

 private:
  const Bodies& bodies_at(double time) {
    if (time != cached_time_) history_.epoch_at(time).bodies_at(cached_time_ = time, bodies_);
    return bodies_;
  }

  /// Records whether the particle has been swallowed or has turned back, and returns the length of its next
  /// step.
  double update_status(Particle& particle) {
    double step = HUGE_VAL;
    const int host = history_.successor_of(particle.origin->after[0].id, particle.time);
    for (const Body& body : bodies_at(particle.time)) {
      const Vec3 offset = particle.position - body.position;
      const Vec3 velocity = particle.velocity - body.velocity;
      const double distance = length(offset);
      if (distance < std::max(body.radius, (has_1pn_ ? 4 : 2) * body.mass)) particle.swallowed_by = body.id;
      step =
          std::min(step, kMaxAnglePerStep * distance / sqrt(squared_length(velocity) + body.mass / distance));
      if (body.id != host) continue;
      particle.has_returned = particle.has_returned || (particle.has_left && dot(offset, velocity) < 0);
      particle.has_left = particle.has_left || dot(offset, velocity) > 0;
    }
    return step;
  }

  /// Returns a drag that stands in for shocks and viscosity, and is not derived from them. Near the hole it
  /// leads to a circular orbit with 0.65 to 1.35 times the star's specific angular momentum.
  Vec3 circularizing_drag(const Particle& particle, const Body& hole) const {
    const Pair star(particle.origin->before[1], particle.origin->before[0]);
    const Vec3 offset = particle.position - hole.position;
    const double distance = length(offset);
    const double momentum_ratio = RandomSequence(~static_cast<std::uint64_t>(history_.settings.seed),
                                                 static_cast<std::uint64_t>(particle.id))
                                      .between(0.65, 1.35);
    const Vec3 circular_velocity =
        momentum_ratio / square(distance) * cross(cross(star.offset, star.velocity), offset);
    const double rate = 0.25 * sqrt(hole.mass / distance) / distance *
                        smooth_step(6 * star.distance, 2 * star.distance, distance);
    return rate * (circular_velocity - (particle.velocity - hole.velocity));
  }

  /// Returns the drag on a strand, which sets in smoothly once the first passage is over, so that
  /// neighbouring particles stay together. It leads to a spiral that winds into the hole.
  Vec3 spiralling_drag(const Particle& particle, const Body& hole) const {
    const Pair star(particle.origin->before[1], particle.origin->before[0]);
    const Vec3 offset = particle.position - hole.position;
    const double distance = length(offset);
    const double speed = sqrt(hole.mass / distance);
    const Vec3 around = cross(cross(star.offset, star.velocity), offset);
    const double age =
        (particle.time - particle.origin->time) * sqrt(hole.mass / star.distance) / star.distance;
    const double rate = 0.25 * speed / distance *
                        smooth_step(4 * star.distance, 1.5 * star.distance, distance) *
                        smooth_step(5, 9, age);
    const double share = RandomSequence(~static_cast<std::uint64_t>(history_.settings.seed),
                                        static_cast<std::uint64_t>(particle.strand) + 1000)
                             .between(0.75, 0.95);
    return rate *
           (share * speed / std::max(length(around), 1e-100) * around - (particle.velocity - hole.velocity));
  }

  /// Each body adds Newton's acceleration and, if wanted, the 1PN term (m/r³)[(4m/r − v²)x + 4(x·v)v]. That
  /// is the limit of the Einstein-Infeld-Hoffmann equations for a test particle, in harmonic coordinates.
  Vec3 acceleration(const Particle& particle) {
    const bool settles = history_.settings.settle && (particle.has_returned || particle.strand >= 0);
    Vec3 sum;
    for (const Body& body : bodies_at(particle.time)) {
      const Vec3 offset = particle.position - body.position;
      const Vec3 velocity = particle.velocity - body.velocity;
      const double inverse_distance = 1 / std::max(length(offset), body.mass);
      const double mass_over_r3 = body.mass * square(inverse_distance) * inverse_distance;
      sum = sum - mass_over_r3 * offset;
      if (has_1pn_)
        sum = sum + mass_over_r3 * ((4 * body.mass * inverse_distance - squared_length(velocity)) * offset +
                                    4 * dot(offset, velocity) * velocity);
      if (settles && body.id == history_.successor_of(particle.origin->after[0].id, particle.time))
        sum = sum +
              (particle.strand >= 0 ? spiralling_drag(particle, body) : circularizing_drag(particle, body));
    }
    return sum;
  }

  /// Takes one step of the classical fourth-order Runge-Kutta method.
  Particle rk4_step(const Particle& start, double step) {
    Particle end = start;
    Particle probe = start;
    for (const auto& [weight, next] :
         {std::pair{1.0 / 6, 0.5}, {1.0 / 3, 0.5}, {1.0 / 3, 1.0}, {1.0 / 6, 1.0}}) {
      const Vec3 probe_acceleration = acceleration(probe);
      end.position = end.position + weight * step * probe.velocity;
      end.velocity = end.velocity + weight * step * probe_acceleration;
      probe.position = start.position + next * step * probe.velocity;
      probe.velocity = start.velocity + next * step * probe_acceleration;
      probe.time = start.time + next * step;
    }
    end.time = probe.time;
    return end;
  }

  const History& history_;
  bool has_1pn_;
  double cached_time_ = -1;
  Bodies bodies_;
};

}  // namespace

std::vector<Particle> Debris::at(double time) {
  if (time < std::exchange(time_, time)) {
    particles_.clear();
    events_seen_ = 0;
  }
  const std::vector<Event>& events = history_->events;
  for (; events_seen_ < events.size() && events[events_seen_].time <= time; ++events_seen_) {
    if (events[events_seen_].kind == EventKind::disruption)
      (history_->settings.strands > 0 ? release_strands : release)(events[events_seen_], history_->settings,
                                                                   particles_);
  }
  std::vector<Particle> now(particles_.size());
  parallel_chunks(now.size(), 64, [&](std::size_t begin, std::size_t end) {
    ParticleIntegrator integrator(*history_);
    for (std::size_t i = begin; i < end; ++i) now[i] = integrator.advance(particles_[i], time);
  });
  return now;
}

}  // namespace geodesic::internal
