#include "geodesic/render/styles/color/disk_light.h"

#include "geodesic/base/math/array_functions.h"
#include "geodesic/base/math/random.h"
#include "geodesic/base/math/shaping.h"

namespace geodesic::internal {
namespace {

/// The ratio of a streak's length to its width, before any shear.
constexpr double kStreakAspect = 3.5;

/// Returns the length of a footprint's longer side at one of its hits, in the space to which `place` maps the
/// index of a hit. A neighbouring ray on the other side of an edge is ignored.
template <class Place>
double footprint_width(const Place& place, const RaySet& set, const Footprint& footprint, std::uint32_t hit) {
  const RaySet::Ray& center = set.rays[footprint.center];
  double width = 0;
  for (std::size_t side = 0; side < 2; ++side) {
    const RaySet::Ray& neighbor = set.rays[footprint.neighbors[side]];
    if (neighbor.topology != center.topology || neighbor.hit_count != center.hit_count) continue;
    const Vec3 step = place(neighbor.first_hit + hit - center.first_hit) - place(hit);
    width = std::max(width, footprint.scales[side] * length(step));
  }
  return width;
}

}  // namespace

DiskLight::DiskLight(const World& world, const Shifts& shifts, const LayerContext& context, FrameCache* cache)
    : look_(world.disk->surface_look()),
      ramp_(look_.colors),
      spots_(world.disk->spots().begin(), world.disk->spots().end()),
      annulus_(world.annulus()),
      gains_(world.disk->gains()),
      spin_(world.black_hole.spin),
      clock_(world.clock),
      shifts_(shifts),
      isa_(context.isa),
      noise_({.scale = look_.streak_scale, .octaves = 8, .gain = 0.68},
             static_cast<std::uint64_t>(look_.seed)),
      radiance_per_candela_(look_.brightness / thermal_luminance(look_.temperature)) {
  if (look_.texture.is_named()) texture_ = cached_texture(look_.texture, context.read_picture, cache);
  if (look_.is_chequered()) chequer_.emplace(world);
}

DiskLight::Generation DiskLight::generation_at(const RaySet::Hit& hit, int copy) const {
  if (!clock_.runs) return {look_.shear, 1, 0};
  const double life =
      clock_.lifetime_near(kPi / orbit_angular_velocity(spin_, sqrt(2 * annulus_.inner_radius)));
  const double lives = (clock_.now - hit.lag) / life + 0.5 * copy + 0.7 * log(hit.radius);
  const double age = lives - std::floor(lives);
  const auto pattern = static_cast<std::int64_t>(clock_.wrapped_generation(std::floor(lives), life));
  return {
      look_.shear + (age - 0.5) * life, sincos(kPi * age).sin,
      RandomSequence(static_cast<std::uint64_t>(copy), static_cast<std::uint64_t>(pattern)).between(0, 100)};
}

std::vector<Vec3> DiskLight::noise_positions(std::span<const RaySet::Hit> hits, int copy) const {
  const ArrayFunctions& functions = ArrayFunctions::of(isa_);
  std::vector<Vec3> places(hits.size());
  ValueArray sines;
  ValueArray cosines;
  ValueArray logarithms;
  for (std::size_t first = 0; first < hits.size(); first += kValueArraySize) {
    const std::size_t count = std::min(kValueArraySize, hits.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const RaySet::Hit& hit = hits[first + i];
      const Generation generation = generation_at(hit, copy);
      sines[i] = hit.azimuth - generation.shear * orbit_angular_velocity(spin_, sqrt(hit.radius));
      logarithms[i] = hit.radius;
      places[first + i].z = generation.offset;
    }
    functions.sincos(sines, cosines, count);
    functions.log(logarithms, count);
    for (std::size_t i = 0; i < count; ++i)
      places[first + i] = {cosines[i], sines[i], kStreakAspect * logarithms[i] + places[first + i].z};
  }
  return places;
}

Rgba DiskLight::texel_at(const RaySet& set, const Footprint& footprint, std::uint32_t hit) const {
  return clock_.blended(0, [&](double now) {
    const auto place = [&](std::uint32_t index) {
      const RaySet::Hit& there = set.hits[index];
      const double time = clock_.runs ? now - there.lag : 0;
      const auto [sin, cos] =
          sincos(there.azimuth - time * orbit_angular_velocity(spin_, sqrt(there.radius)));
      return there.radius / annulus_.outer_radius * Vec3{cos, sin, 0};
    };
    const Vec3 middle = place(hit);
    return texture_->sample_planar({middle.x, middle.y}, footprint_width(place, set, footprint, hit));
  });
}

std::vector<double> DiskLight::streaks_at(const RaySet& set, std::span<const Footprint> footprints,
                                          std::span<const FootprintHit> hits) const {
  std::vector<double> streaks(hits.size());
  if (look_.streaks == 0) return streaks;
  NoiseBatch batch;
  for (int copy = 0; copy < (clock_.runs ? 2 : 1); ++copy) {
    const std::vector<Vec3> places = noise_positions(set.hits, copy);
    const auto place = [&](std::uint32_t hit) { return places[hit]; };
    for (std::size_t first = 0; first < hits.size(); first += NoiseBatch::kCapacity) {
      batch.count = std::min(NoiseBatch::kCapacity, hits.size() - first);
      for (std::size_t i = 0; i < batch.count; ++i) {
        const FootprintHit& ref = hits[first + i];
        batch.set(i, places[ref.hit], footprint_width(place, set, footprints[ref.footprint], ref.hit));
      }
      noise_.evaluate(batch, isa_);
      for (std::size_t i = 0; i < batch.count; ++i) {
        const double weight = generation_at(set.hits[hits[first + i].hit], copy).weight;
        streaks[first + i] += weight * look_.streaks * (batch.value[i] - 0.5);
      }
    }
  }
  return streaks;
}

// The hit's flux is that of Page and Thorne (1974) as observed, so its fourth root includes one factor of the
// frequency shift, which is divided out. The power law, T ∝ r^(−3/4), is that of a Newtonian disk far from
// its inner edge (Shakura and Sunyaev 1973).
double DiskLight::temperature_at(const RaySet::Hit& hit) const {
  if (look_.temperature_law == TemperatureLaw::page_thorne)
    return look_.temperature * sqrt(sqrt(hit.flux)) / hit.shift;
  if (look_.temperature_law == TemperatureLaw::uniform) return look_.temperature;
  const double ratio = annulus_.inner_radius / hit.radius;
  return look_.temperature * sqrt(ratio * sqrt(ratio));
}

double DiskLight::cover_at(const RaySet::Hit& hit, double heating) const {
  double cover = look_.opacity;
  if (look_.fade > 0) {
    const double inwards =
        (annulus_.outer_radius - hit.radius) / (annulus_.outer_radius - annulus_.inner_radius);
    cover *= smooth_step(0, look_.fade, inwards * square(square(heating) * heating));
  }
  return cover;
}

Rgba DiskLight::chequer_at(const RaySet& set, const Footprint& footprint, std::uint32_t hit) const {
  const double cover = cover_at(set.hits[hit], 1);
  return {cover * gains_.of(set.hits[hit].order) * look_.brightness * chequer_->at(set, footprint, hit),
          annulus_.opaque ? cover : 0};
}

Rgba DiskLight::gas_at(const RaySet::Hit& hit, double heating) const {
  const double cover = cover_at(hit, heating);
  double kelvin = temperature_at(hit) * heating;
  if (const double glow = hot_spot_flux(spots_, spin_, clock_, hit.radius, hit.azimuth, hit.lag); glow > 0)
    kelvin = sqrt(sqrt(square(square(kelvin)) + glow * square(square(look_.temperature))));
  const Rgb light =
      look_.colors.empty()
          ? shifts_.disk_light(kelvin, hit.shift, hit.radius)
          : shifts_.colored_light(ramp_.light_at((hit.radius - annulus_.inner_radius) /
                                                 (annulus_.outer_radius - annulus_.inner_radius)),
                                  kelvin, look_.temperature, hit.shift, hit.radius);
  return {cover * gains_.of(hit.order) * radiance_per_candela_ * light, annulus_.opaque ? cover : 0};
}

std::vector<Rgba> DiskLight::shade(const RaySet& set, std::span<const Footprint> footprints,
                                   std::span<const Emission<Rgb>> embedded) const {
  if (set.hits.empty() && embedded.empty()) return {};
  std::vector<FootprintHit> hits;
  for (std::uint32_t index = 0; index < footprints.size(); ++index) {
    const RaySet::Ray& ray = set.rays[footprints[index].center];
    for (std::uint32_t i = 0; i < ray.hit_count; ++i) hits.push_back({index, ray.first_hit + i});
  }
  const std::vector<double> streaks = streaks_at(set, footprints, hits);
  std::vector<Rgba> colors(footprints.size());
  const auto add_embedded_before = [&](std::size_t index, int order) {
    for (; !embedded.empty() && std::pair(embedded[0].ray, embedded[0].crossings) <= std::pair(index, order);
         embedded = embedded.subspan(1))
      colors[embedded[0].ray] = over(colors[embedded[0].ray], {embedded[0].light, 0});
  };
  ValueArray heatings;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    if (i % kValueArraySize == 0) {
      const std::size_t count = std::min(kValueArraySize, hits.size() - i);
      std::copy_n(&streaks[i], count, heatings.begin());
      ArrayFunctions::of(isa_).exp(heatings, count);
    }
    const auto [index, hit] = hits[i];
    Rgba gas = chequer_ ? chequer_at(set, footprints[index], hit)
                        : gas_at(set.hits[hit], heatings[i % kValueArraySize]);
    if (texture_) {
      const Rgba texel = texel_at(set, footprints[index], hit);
      gas = {texel.light * gas.light, texel.alpha * gas.alpha};
    }
    add_embedded_before(index, set.hits[hit].order);
    colors[index] = over(colors[index], gas);
  }
  add_embedded_before(footprints.size(), 0);
  return colors;
}

}  // namespace geodesic::internal
