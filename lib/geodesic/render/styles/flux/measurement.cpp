#include "geodesic/render/styles/flux/measurement.h"

#include <fmt/core.h>

#include <numeric>

#include "geodesic/base/image/blur.h"
#include "geodesic/render/sampling/pixel_means.h"
#include "geodesic/render/sampling/polarimeter.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

/// Stores `value(i)` in the i-th pixel of the tile, row by row. Every NaN is stored with the same bits.
template <class Value>
void fill_map(std::vector<double>& map, const Frame& frame, const Tile& tile, const Value& value) {
  std::size_t index = 0;
  for (int row = tile.top; row < tile.top + tile.height; ++row) {
    double* values = &map[static_cast<std::size_t>(row) * static_cast<std::size_t>(frame.width)];
    for (int column = tile.left; column < tile.left + tile.width; ++column) {
      const double found = value(index++);
      values[column] = std::isnan(found) ? std::numeric_limits<double>::quiet_NaN() : found;
    }
  }
}

void measure_channels(const Tracer& tracer, const std::vector<RayColumn>& columns, const Tile& tile,
                      Measurement& into) {
  const RayOutputs wanted = needs_of(columns);
  const std::vector<Point> points = pixel_centers(into.frame, tile);
  std::vector<RayRecord> records(points.size());
  tracer.trace(points, wanted, [&](std::size_t first, const TracedBatch& batch) {
    read_records(batch, wanted, std::span(records).subspan(first));
  });
  for (std::size_t c = 0; c < columns.size(); ++c)
    fill_map(into.channels[c].values, into.frame, tile,
             [&](std::size_t i) { return columns[c].value(records[i]); });
}

/// Returns the solid angle of a pixel, in steradians.
double pixel_solid_angle(const Frame& frame, const PhysicalUnits& units) {
  constexpr double kRadiansPerMicroarcsecond = kPi / (180 * 3600e6);
  return square(frame.pixel_size * units.microarcseconds_per_m().value() * kRadiansPerMicroarcsecond);
}

/// Fills in one tile of the measurement that it was made for.
using TileMeasurer = std::function<void(const Tile&)>;

TileMeasurer brightness_measurer(const Tracer& tracer, const ImageSettings& settings,
                                 const PhysicalUnits& units, Measurement& into) {
  const World& world = tracer.world();
  Brightness brightness = {tracer, world.disk->gains(), {}, into.frame.pixel_size};
  double unit = 1;
  if (measures_janskys(world, units)) {
    if (world.disk->info().radiometry == Radiometry::thermal_flux)
      unit = brightness.blackbody
                 .emplace(units, world.black_hole.spin, world.disk->atmosphere().color_correction)
                 .unit();
    unit *= pixel_solid_angle(into.frame, units);
  }
  return [brightness, unit, samples = settings.samples, &into](const Tile& tile) {
    const std::vector<double> means = pixel_means(brightness, into.frame, tile, samples);
    fill_map(into.brightness, into.frame, tile, [&](std::size_t i) { return unit * means[i]; });
  };
}

TileMeasurer stokes_measurer(const Tracer& tracer, const ImageSettings& settings, const PhysicalUnits& units,
                             Measurement& into) {
  const std::shared_ptr<const Polarimeter> polarimeter =
      polarimeter_for({tracer, settings.frequencies_from(units.frequency), into.frame, !settings.samples});
  return [polarimeter, solid_angle = pixel_solid_angle(into.frame, units), samples = settings.samples,
          &into](const Tile& tile) {
    const std::vector<StokesSpectrum> means = pixel_means(*polarimeter, into.frame, tile, samples);
    const auto fill = [&](std::size_t frequency, double Stokes::*parameter, std::vector<double>& map) {
      const double unit = polarimeter->unit(frequency) * solid_angle;
      fill_map(map, into.frame, tile,
               [&](std::size_t i) { return unit * (means[i].values[frequency].*parameter); });
    };
    fill(0, &Stokes::i, into.brightness);
    for (auto& [frequency, parameter, values] : into.further_maps) fill(frequency, parameter->value, values);
  };
}

/// Adds the frequencies and the maps that the settings ask for.
void add_spectrum(const ImageSettings& settings, double first_frequency, Measurement& into) {
  for (const double frequency : settings.frequencies_from(first_frequency)) {
    const std::size_t index = into.spectrum.size();
    into.spectrum.push_back({frequency, {}});
    for (std::size_t k = index == 0 ? 1 : 0; k < settings.stokes_count(); ++k)
      into.further_maps.push_back(
          {index, &kStokesParameters[k], std::vector<double>(into.brightness.size())});
  }
}

double sum_of_map(const std::vector<double>& map) { return std::accumulate(map.begin(), map.end(), 0.0); }

}  // namespace

std::string Measurement::StokesMap::channel_name() const {
  return frequency == 0 ? fmt::format("stokes.{}", parameter->name)
                        : fmt::format("frequency{}.{}", frequency, parameter->name);
}

bool measures_janskys(const World& world, const PhysicalUnits& units) {
  return units.microarcseconds_per_m() && world.camera->is_at_infinity() &&
         world.disk->info().radiometry != Radiometry::relative;
}

Measurement measure(const Tracer& tracer, const ImageSettings& settings, const PhysicalUnits& units,
                    Stage stage) {
  const World& world = tracer.world();
  const Frame frame = frame_of(world, settings.width, settings.height);
  const std::size_t pixels = static_cast<std::size_t>(frame.width) * static_cast<std::size_t>(frame.height);
  Measurement result = {frame, std::vector<double>(pixels), std::nullopt, {}};
  const std::vector<RayColumn> columns = columns_in(settings.channels);
  for (const RayColumn& column : columns)
    result.channels.push_back({column.name, std::vector<double>(pixels)});
  if (measures_janskys(world, units)) add_spectrum(settings, units.frequency, result);
  const bool needs_stokes =
      !result.spectrum.empty() &&
      (settings.has_further_maps() || tracer.has_polarized_medium() || world.disk->atmosphere().scatters());
  const TileMeasurer measure_light =
      (needs_stokes ? stokes_measurer : brightness_measurer)(tracer, settings, units, result);
  for_each_tile(frame, stage, [&](const Tile& tile) {
    measure_light(tile);
    if (!columns.empty()) measure_channels(tracer, columns, tile, result);
  });
  return result;
}

void apply_beam(const World& world, const Frame& frame, std::vector<double>& map) {
  const double beam = world.disk->info().beam_width;
  if (beam == 0) return;
  // A Gaussian's full width at half maximum is √(8 ln 2) standard deviations.
  const double deviations_in_fwhm = sqrt(8 * std::numbers::ln2);
  gaussian_blur(map, frame.width,
                beam / deviations_in_fwhm / (frame.pixel_size * world.units.microarcseconds_per_m().value()));
}

void apply_beam_and_sum_flux(const World& world, Measurement& measurement) {
  apply_beam(world, measurement.frame, measurement.brightness);
  if (measurement.spectrum.empty()) return;
  measurement.total_flux_jy = measurement.spectrum[0].janskys.i = sum_of_map(measurement.brightness);
  for (auto& [frequency, parameter, values] : measurement.further_maps) {
    apply_beam(world, measurement.frame, values);
    measurement.spectrum[frequency].janskys.*parameter->value = sum_of_map(values);
  }
}

}  // namespace geodesic::internal
