#include "geodesic/jobs/files/fits_output.h"

#include <fmt/core.h>

#include "geodesic/io/fits/fits_file.h"
#include "geodesic/physics/simulation/dump.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {
namespace {

using Cards = std::vector<FitsCard>;

Cards operator+(Cards first, const Cards& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Places the reference pixel at the hole. FITS counts from 1, at the centre of the bottom left pixel.
Cards reference_pixel(const Frame& frame) {
  const Point hole = frame.in_pixels({0, 0});
  return {{"CRPIX1", hole.x + 0.5, "The hole"}, {"CRPIX2", frame.height - hole.y + 0.5, "The hole"}};
}

/// Describes the axes of the image plane. CUNIT is left out, since readers would take "M" for metres.
Cards plane_axes(const Frame& frame, const Camera& camera) {
  const PlaneUnit measure = camera->info().plane_unit;
  const std::string unit = measure == PlaneUnit::length  ? "in GM/c^2"
                           : measure == PlaneUnit::angle ? "in radians"
                                                         : "as a tangent";
  return {{"CTYPE1", "X", "Right, " + unit},
          {"CTYPE2", "Y", "Up, " + unit},
          {"CRVAL1", 0.0, ""},
          {"CRVAL2", 0.0, ""},
          {"CDELT1", frame.pixel_size, unit},
          {"CDELT2", frame.pixel_size * frame.pixel_aspect, unit}};
}

Cards sky_axes(const Frame& frame, const PhysicalUnits& units) {
  const double degrees = frame.pixel_size * units.microarcseconds_per_m().value() / 3600e6;
  return {{"CTYPE1", "RA---SIN", "East is left"},
          {"CTYPE2", "DEC--SIN", "North is up"},
          {"CUNIT1", "deg", ""},
          {"CUNIT2", "deg", ""},
          {"CRVAL1", units.right_ascension, ""},
          {"CRVAL2", units.declination, ""},
          {"CDELT1", -degrees, ""},
          {"CDELT2", degrees, ""},
          {"RADESYS", "ICRS", ""}};
}

/// Describes the observation. The first six keywords are those that eht-imaging uses.
Cards observation(const SceneSettings& scene, double frequency) {
  const PhysicalUnits& units = scene.units;
  return {{"BUNIT", "Jy/pixel", ""},
          {"OBSRA", units.right_ascension, "[deg]"},
          {"OBSDEC", units.declination, "[deg]"},
          {"FREQ", frequency, "[Hz]"},
          {"MJD", units.mjd_after(scene.source_time() - scene.first_source_time()), "[d]"},
          {"TELESCOP", "VLBI", ""},
          {"MASS", *units.mass, "[solMass]"},
          {"DISTANCE", *units.distance, "[pc]"}};
}

Cards source_model(const SceneSettings& scene) {
  const DiskKind& disk = *scene.world.disk;
  if (disk.info().radiometry == Radiometry::thermal_flux)
    return {{"MDOT", scene.units.solar_masses_per_year(), "[solMass/yr]"}};
  if (disk.dumps() == nullptr) return {};
  return {{"MUNIT", disk.mass_unit()->grams().value_or(0), "[g] The simulation's unit of mass"},
          {"DUMPTIME", disk.dumps()->current->header().time, "In GM/c^3"}};
}

/// A camera at a finite distance can be turned in other ways, so its picture has no such angle.
Cards position_angle_cards(const Camera& camera) {
  if (!camera->is_at_infinity()) return {};
  return {{"POSANG", camera->tilt() - 360 * std::floor(camera->tilt() / 360),
           "[deg] Of the spin axis, east of north"}};
}

Cards beam_cards(const SceneSettings& scene) {
  const double degrees = scene.world.disk->info().beam_width / 3600e6;
  if (degrees == 0) return {};
  return {{"BMAJ", degrees, "[deg]"}, {"BMIN", degrees, "[deg]"}, {"BPA", 0.0, "[deg]"}};
}

/// Returns the maps in janskys, with Stokes I first. eht-imaging takes the last extension that has each value
/// of STOKES, so the maps of further frequencies have their parameter in their names alone.
std::vector<FitsImage> stokes_images(const Measurement& measurement,
                                     std::optional<std::size_t> only_frequency, const SceneSettings& scene,
                                     const Cards& axes) {
  std::vector<FitsImage> images;
  const auto add = [&](std::size_t frequency, const StokesParameter& parameter,
                       const std::vector<double>& values) {
    if (frequency != only_frequency.value_or(frequency)) return;
    const bool is_main = frequency == only_frequency.value_or(0);
    const Measurement::Flux& total = measurement.spectrum[frequency];
    Cards cards = axes + observation(scene, total.frequency) + beam_cards(scene);
    cards.push_back({"TOTFLUX", total.janskys.*parameter.value, "[Jy] The sum of the pixels"});
    if (is_main) cards.push_back({"STOKES", parameter.name, ""});
    if (!images.empty())
      cards.push_back({"EXTNAME",
                       is_main ? parameter.name : fmt::format("FREQUENCY{}_{}", frequency, parameter.name),
                       ""});
    images.push_back({values, cards});
  };
  add(0, kStokesParameters[0], measurement.brightness);
  for (const auto& [frequency, parameter, values] : measurement.further_maps)
    add(frequency, *parameter, values);
  images.front().cards = images.front().cards + source_model(scene);
  return images;
}

FitsCard unit_of_channel(std::string_view name, LengthUnit unit) {
  if (name == "azimuth") return {"BUNIT", "rad", ""};
  if (name != "radius" && name != "delay") return {"BUNIT", "", "A pure number"};
  return {"BUNIT", "",
          fmt::format("In {}GM/c^{}", unit == LengthUnit::mass ? "" : "2", name == "radius" ? 2 : 3)};
}

}  // namespace

std::string fits_of(const Measurement& measurement, std::optional<std::size_t> only_frequency,
                    const SceneSettings& scene, const std::filesystem::path& path) {
  const Frame& frame = measurement.frame;
  const bool physical = measurement.total_flux_jy.has_value();
  const Cards axes = reference_pixel(frame) +
                     (physical ? sky_axes(frame, scene.units) : plane_axes(frame, scene.world.camera));
  const Cards about = {{"OBJECT", scene.units.source, ""},
                       {"SPIN", scene.world.black_hole.spin, "a/M"},
                       {"INCLIN", scene.world.camera->inclination, "[deg] From the spin axis"},
                       {"CREATOR", "render-blackhole", ""}};
  const Cards bolometric = {{"BUNIT", "", "Bolometric flux over the disk's greatest, F_max"}};
  std::vector<FitsImage> images = physical
                                      ? stokes_images(measurement, only_frequency, scene, axes)
                                      : std::vector<FitsImage>{{measurement.brightness, axes + bolometric}};
  images.front().cards = images.front().cards + about + position_angle_cards(scene.world.camera);
  for (const auto& [name, values] : measurement.channels) {
    std::string capitals(name);
    for (char& c : capitals) c = c == '_' ? c : static_cast<char>(c - 'a' + 'A');
    const Cards meaning = {{"EXTNAME", capitals, "At each pixel's centre"},
                           unit_of_channel(name, scene.units.length)};
    images.push_back({values, meaning + axes});
  }
  return encode_fits(frame.width, frame.height, images, scene_json_for(scene, path));
}

}  // namespace geodesic::internal
