#include "geodesic/jobs/files/fits_output.h"

#include <fmt/core.h>

#include "geodesic/io/fits/fits_file.h"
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

/// Describes the observation. The first seven keywords are those that eht-imaging uses.
Cards observation(const PhysicalUnits& units) {
  return {{"BUNIT", "Jy/pixel", ""},
          {"OBSRA", units.right_ascension, "[deg]"},
          {"OBSDEC", units.declination, "[deg]"},
          {"FREQ", units.frequency, "[Hz]"},
          {"MJD", units.mjd, "[d]"},
          {"TELESCOP", "VLBI", ""},
          {"STOKES", "I", ""},
          {"MASS", *units.mass, "[solMass]"},
          {"DISTANCE", *units.distance, "[pc]"}};
}

Cards source_model(const SceneSettings& scene) {
  const DiskInfo disk = scene.world.disk->info();
  if (disk.radiometry == Radiometry::thermal_flux)
    return {{"MDOT", scene.units.solar_masses_per_year(), "[solMass/yr]"}};
  if (disk.beam_width == 0) return {};
  return {{"BMAJ", disk.beam_width / 3600e6, "[deg]"},
          {"BMIN", disk.beam_width / 3600e6, "[deg]"},
          {"BPA", 0.0, "[deg]"}};
}

FitsCard unit_of_channel(std::string_view name, LengthUnit unit) {
  if (name == "azimuth") return {"BUNIT", "rad", ""};
  if (name != "radius" && name != "delay") return {"BUNIT", "", "A pure number"};
  return {"BUNIT", "",
          fmt::format("In {}GM/c^{}", unit == LengthUnit::mass ? "" : "2", name == "radius" ? 2 : 3)};
}

}  // namespace

std::string fits_of(const Measurement& measurement, const SceneSettings& scene,
                    const std::filesystem::path& path) {
  const Frame& frame = measurement.frame;
  const bool physical = measurement.total_flux_jy.has_value();
  const Cards axes = reference_pixel(frame) +
                     (physical ? sky_axes(frame, scene.units) : plane_axes(frame, scene.world.camera));
  const Cards about = {{"OBJECT", scene.units.source, ""},
                       {"SPIN", scene.world.black_hole.spin, "a/M"},
                       {"INCLIN", scene.world.camera->inclination, "[deg] From the spin axis"},
                       {"CREATOR", "render-blackhole", ""}};
  const Cards quantity = physical ? observation(scene.units) + source_model(scene)
                                  : Cards{{"BUNIT", "", "Bolometric flux over the disk's greatest, F_max"}};
  std::vector<FitsImage> images = {{measurement.brightness, axes + quantity + about}};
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
