#include "geodesic/render/sampling/polarimeter.h"

#include <limits>

#include "geodesic/base/core/parallel.h"
#include "geodesic/render/sampling/brightness.h"

namespace geodesic::internal {
namespace {

using SpectralSamples = std::vector<SampleOf<StokesSpectrum>>;

SpectralSamples dark_samples(std::size_t count, std::size_t frequencies) {
  return {count, {{std::vector<Stokes>(frequencies)}, 0}};
}

PhysicalUnits at_frequency(PhysicalUnits units, double frequency) {
  units.frequency = frequency;
  return units;
}

/// Measures a thin disk, which shines as a blackbody through its atmosphere.
class SurfacePolarimeter final : public Polarimeter {
 public:
  explicit SurfacePolarimeter(const Observation& observation)
      : tracer_(observation.tracer),
        world_(tracer_.world()),
        gains_(world_.disk->gains()),
        atmosphere_(world_.disk->atmosphere()) {
    for (const double frequency : observation.frequencies)
      blackbodies_.emplace_back(at_frequency(world_.units, frequency), world_.black_hole.spin,
                                atmosphere_.color_correction);
  }

  SpectralSamples at(std::span<const Point> points) const override {
    SpectralSamples samples = dark_samples(points.size(), blackbodies_.size());
    tracer_.trace(points, {.inward_rate = atmosphere_.scatters()},
                  [&](std::size_t first, const TracedBatch& batch) {
                    for (std::size_t row = 0; row < batch.hits.count; ++row) {
                      const std::size_t ray = first + batch.hits.ray[row];
                      add_hit(batch.hits, row, points[ray], samples[ray].value);
                    }
                    for (std::size_t ray = 0; ray < batch.count; ++ray) {
                      SampleOf<StokesSpectrum>& sample = samples[first + ray];
                      sample.topology = batch.ends.topology[ray];
                      if (batch.ends.fate_of(ray) == Fate::failed)
                        sample.value = std::numeric_limits<double>::quiet_NaN() * sample.value;
                    }
                  });
    return samples;
  }

  Refinement refinement() const override { return Brightness{tracer_, gains_}.refinement(); }
  double unit(std::size_t frequency) const override { return blackbodies_[frequency].unit(); }

 private:
  void add_hit(const Hits& hits, std::size_t row, Point point, StokesSpectrum& spectrum) const {
    if (!(hits.flux[row] > 0)) return;
    const Vec3 view = tracer_.pose().to_observer(world_.camera->direction(point));
    const Stokes light = tracer_.in_camera_basis(light_of_atmosphere(
        atmosphere_, {world_.black_hole.spin, observer_, view.x, view.y}, hits.radius[row],
        atmosphere_.scatters() ? hits.inward_rate[row] : 0, hits.order[row]));
    for (std::size_t i = 0; i < blackbodies_.size(); ++i)
      spectrum.values[i] =
          spectrum.values[i] + gains_.of(hits.order[row]) * blackbodies_[i].intensity(hits.flux[row]) * light;
  }

  const Tracer& tracer_;
  const World& world_;
  Observer observer_ = world_.camera->observer(world_.black_hole.spin);
  OrderGains gains_;
  Atmosphere atmosphere_;
  std::vector<Blackbody> blackbodies_;
};

/// Measures a medium without polarisation. Such a medium is made for one frequency, so each has rays of its
/// own.
class GreyPolarimeter final : public Polarimeter {
 public:
  explicit GreyPolarimeter(const Observation& observation) : pixel_size_(observation.frame.pixel_size) {
    World world = observation.tracer.world();
    for (const double frequency : observation.frequencies) {
      world.units.frequency = frequency;
      tracers_.push_back(observation.tracer.with_world(world));
    }
  }

  SpectralSamples at(std::span<const Point> points) const override {
    SpectralSamples samples = dark_samples(points.size(), tracers_.size());
    for (std::size_t k = 0; k < tracers_.size(); ++k) {
      const std::vector<Sample> found = Brightness{tracers_[k], {}, {}, pixel_size_}.at(points);
      for (std::size_t i = 0; i < points.size(); ++i) samples[i].value.values[k].i = found[i].value;
    }
    return samples;
  }

  Refinement refinement() const override { return {}; }

 private:
  double pixel_size_;
  std::vector<Tracer> tracers_;
};

/// Measures a polarised medium. Its rays are costly, so it shares even a small tile among the threads, and
/// refines pixels sparingly.
class PlasmaPolarimeter final : public Polarimeter {
 public:
  explicit PlasmaPolarimeter(const Observation& observation)
      : tracer_(observation.tracer), frequencies_(observation.frequencies) {
    if (!observation.is_adaptive) return;
    const World& world = tracer_.world();
    faint_ = rough_peak(observation.frame) / 4;
    ring_finder_.emplace(
        tracer_.with_view(world.camera, {horizon_radius(world.black_hole.spin) + 0.01, 1e6, false}));
  }

  SpectralSamples at(std::span<const Point> points) const override {
    SpectralSamples samples = light_at(points, frequencies_);
    if (!ring_finder_) return samples;
    ring_finder_->trace(points, {}, [&](std::size_t first, const TracedBatch& batch) {
      for (std::size_t ray = 0; ray < batch.count; ++ray)
        samples[first + ray].topology = batch.ends.topology[ray];
    });
    return samples;
  }

  Refinement refinement() const override {
    return {.lines_per_pixel = 3,
            .tolerance = 1.0 / 16,
            .ring_brightness = kNever,
            .shortest_part = 1.0 / 16,
            .faint = faint_};
  }

 private:
  SpectralSamples light_at(std::span<const Point> points, std::span<const double> frequencies) const {
    SpectralSamples samples = dark_samples(points.size(), frequencies.size());
    parallel_chunks(points.size(), 64, [&](std::size_t begin, std::size_t end) {
      std::vector<Vec3> views(end - begin);
      for (std::size_t i = begin; i < end; ++i)
        views[i - begin] = tracer_.world().camera->direction(points[i]);
      const std::vector<PolarizedLight> found = tracer_.trace_polarized(views, frequencies);
      for (std::size_t i = 0; i < found.size(); ++i)
        samples[begin + i / frequencies.size()].value.values[i % frequencies.size()] = found[i].light;
    });
    return samples;
  }

  /// Returns the greatest brightness on a coarse grid over the whole picture.
  double rough_peak(const Frame& frame) const {
    constexpr int kSide = 16;
    std::vector<Point> points;
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column)
        points.push_back(frame.at((column + 0.5) / kSide * frame.width, (row + 0.5) / kSide * frame.height));
    }
    double peak = 0;
    for (const auto& sample : light_at(points, std::span(frequencies_).first(1)))
      peak = max(brightness_of(sample.value), peak);
    return peak;
  }

  const Tracer& tracer_;
  std::vector<double> frequencies_;
  double faint_ = 0;
  /// Its rays count the crossings of the equatorial plane, which change at each photon ring.
  std::optional<Tracer> ring_finder_;
};

}  // namespace

std::unique_ptr<Polarimeter> polarimeter_for(const Observation& observation) {
  if (observation.tracer.has_polarized_medium()) return std::make_unique<PlasmaPolarimeter>(observation);
  if (observation.tracer.has_medium()) return std::make_unique<GreyPolarimeter>(observation);
  return std::make_unique<SurfacePolarimeter>(observation);
}

}  // namespace geodesic::internal
