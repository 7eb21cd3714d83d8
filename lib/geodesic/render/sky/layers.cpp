#include "geodesic/render/sky/layers.h"

#include <fmt/core.h>

#include <cassert>

#include "geodesic/base/core/section.h"
#include "geodesic/render/sky/unused_layer_keys.h"

namespace geodesic::internal {
namespace {

constexpr Range kSeeds = {0, 2147483647};

Field share_field(const char* key, double& member, const char* help) {
  return field(key, member, {.range = {0, 1}, .help = help});
}

Field kelvin_field(const char* key, double& member, const char* help) {
  return field(key, member, {.unit = "K", .range = {1000, 1e6}, .help = help});
}

Field size_field(const char* key, double& member, const char* help) {
  return field(key, member, {.unit = "degrees", .range = {1e-6, 80}, .help = help});
}

Field magnitude_field(const char* key, double& member, const char* help) {
  return field(key, member, {.unit = "mag", .range = {-30, 30}, .help = help});
}

}  // namespace

FieldTable LayerKeys::fields_with(FieldTable own) {
  const FieldTable shared = {
      text_field("name", name, {.help = "The layer's name, for `--set`, `sky.solo` and file names."}),
      field("visible", visible, {.help = "Whether the layer is drawn."}),
      field("seed", seed, {.range = kSeeds, .help = "The seed of everything random in the layer."}),
      choice_field("blend", blend,
                   {{BlendMode::normal, "normal"},
                    {BlendMode::add, "add"},
                    {BlendMode::screen, "screen"},
                    {BlendMode::multiply, "multiply"},
                    {BlendMode::factors, "factors"}},
                   {.help = "How the layer is combined with the layers below. `factors` is the blend "
                            "equation of OpenGL."}),
      share_field("opacity", opacity, "Multiplies the layer's light and its alpha."),
      field("brightness", brightness, {.range = {0, 1e12}, .help = "Multiplies the layer's light."}),
      field("front", front, {.help = "Draws the layer in front of the hole and the disk, without lensing."}),
      angle_field("longitude", longitude, "Moves the layer to the right."),
      angle_field("latitude", latitude, "Moves the layer upwards."),
      angle_field("roll", roll, "Rotates the layer anticlockwise."),
      items_field("masks", masks, "mask", "Hides part of a layer. It moves and rotates with the layer.", 8,
                  {.help = "Masks that hide parts of the layer. Their values are multiplied together."})};
  FieldTable table = joined(joined(std::move(own), shared), factors.fields());
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable NebulaLayer::fields() {
  return fields_with(joined(
      noise.fields(),
      {field("shelf", shelf, {.range = {-1, 1}, .help = "Where the noise is below this, the density is 0."}),
       share_field("ceiling", ceiling, "Where the noise is above this, the density is 1."),
       field("power", power, {.range = {0.01, 100}, .help = "The density is raised to this power."}),
       field("overshoot", overshoot,
             {.help = "Lets the density rise past 1 above the ceiling, where the ramp continues in a "
                      "straight line."}),
       field("solid", solid,
             {.help = "Makes the layer opaque, and shows the ramp's colour without multiplying it by "
                      "the density."}),
       colors_field(colors,
                    "The ramp from density to colour, interpolated in sRGB. The light is the "
                    "density times that colour.")}));
}

FieldTable VolumeLayer::fields() {
  return joined(
      {field("density", density,
             {.range = {0, 1e3},
              .help = "The light emitted by the shell's whole depth at density 1, before absorption."}),
       field("absorption", absorption,
             {.range = {0, 1e3}, .help = "The optical depth per unit of `density`."}),
       field("steps", steps,
             {.range = {1, 256}, .help = "The number of samples along each ray through the shell."}),
       field("radii", radii,
             {.range = {0, 100},
              .help = "The [inner, outer] radii of the shell. A flat nebula lies at radius 1."})},
      NebulaLayer::fields());
}

FieldTable ImageLayer::fields() {
  FieldTable table =
      fields_with({picture.file_field("file", "The panorama, as a PNG, JPEG, TIFF, HDR or EXR file."),
                   picture.hash_field("hash")});
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable Flare::fields() {
  return {magnitude_field("flare_magnitude", magnitude, "Stars brighter than this get a halo and spikes."),
          field("halo", halo, {.range = {0, 100}, .help = "The light of a halo, relative to its star's."}),
          size_field("halo_size", halo_size, "The radius that holds about half of a halo's light."),
          field("spikes", spikes,
                {.range = {0, 16}, .help = "The number of diffraction spikes on a bright star."}),
          field("spike_light", spike_light,
                {.range = {0, 100}, .help = "The total light of the spikes, relative to their star's."}),
          size_field("spike_size", spike_size, "The length of the spikes."),
          angle_field("spike_angle", spike_angle, "Rotates the spikes anticlockwise.")};
}

FieldTable StarLayer::fields() {
  FieldTable table = fields_with(joined(
      {field("count", count,
             {.range = {0, SkySettings::kMaxStars},
              .help = "The number of random stars, before masks. Raising it keeps the existing stars."}),
       magnitude_field("brightest", brightest, "The magnitude of the brightest random stars."),
       magnitude_field("faintest", faintest, "The magnitude of the faintest random stars."),
       field("slope", slope,
             {.range = {0.01, 2},
              .help = "The number of stars grows by a factor of 10 to this power with each magnitude."}),
       kelvin_field("min_temperature", min_temperature, "The temperature of the coolest random stars."),
       kelvin_field("max_temperature", max_temperature, "The temperature of the hottest random stars."),
       share_field("band", band, "The fraction of the stars that lie in a band around the layer's equator."),
       size_field("band_width", band_width,
                  "The latitude over which the band's density falls by a factor of e."),
       catalog.file_field("catalog", "A CSV catalogue of stars, used instead of random ones."),
       catalog.hash_field("hash")},
      flare.fields()));
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable GalaxyLayer::fields() {
  FieldTable table = fields_with(
      {size_field("size", size, "The galaxy's radius."),
       field("arms", arms, {.range = {0, 12}, .help = "The number of spiral arms."}),
       field("windings", windings, {.range = {-8, 8}, .help = "The number of turns that each arm makes."}),
       field("bulge", bulge,
             {.range = {0.01, 1}, .help = "The radius of the central bulge, relative to the galaxy's."}),
       share_field("dust", dust, "How dark the dust lanes are."),
       field("tilt", tilt,
             {.unit = "degrees",
              .range = {0, 90},
              .help = "The galaxy's inclination: 0 is face-on and 90 is edge-on."}),
       kelvin_field("core_temperature", core_temperature,
                    "The colour temperature of the old stars in the core."),
       kelvin_field("arm_temperature", arm_temperature,
                    "The colour temperature of the young stars in the arms.")});
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable SunLayer::fields() {
  FieldTable table = fields_with(
      {size_field("size", size, "The radius of the star's disc."),
       kelvin_field("temperature", temperature, "The star's colour temperature."),
       share_field("limb_darkening", limb_darkening,
                   "How much darker the edge is than the centre, as a fraction."),
       share_field("granulation", granulation,
                   "The contrast of the convection cells and spots on the surface."),
       field("corona", corona,
             {.range = {0, 100},
              .help = "The corona's radiance at the star's edge, relative to the star's centre."}),
       field("corona_size", corona_size,
             {.unit = "radii", .range = {1.1, 20}, .help = "The corona's outer radius."})});
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable PlanetLayer::fields() {
  FieldTable table = fields_with(
      {size_field("size", size, "The globe's radius."),
       color_field("color", color, {.help = "The colour of the dark cloud belts, or of the seas."}),
       color_field("second_color", second_color,
                   {.help = "The colour of the pale cloud zones, or of the land."}),
       share_field("bands", bands,
                   "The kind of surface: 0 has continents and clouds, and 1 is a banded gas giant."),
       field("phase", phase,
             {.unit = "degrees",
              .range = {0, 180},
              .help = "The phase angle: at 0 the planet is fully lit, and at 180 it is dark."}),
       angle_field("light_angle", light_angle, "Where the light comes from, anticlockwise from the right."),
       field("tilt", tilt,
             {.unit = "degrees",
              .range = {-90, 90},
              .help = "How far the north pole leans towards the camera."}),
       share_field("atmosphere", atmosphere, "The strength of the haze at the planet's edge."),
       color_field("atmosphere_color", atmosphere_color, {.help = "The colour of the haze."}),
       share_field("rings", rings, "The opacity of the rings. At 0 there are none."),
       field("ring_radii", ring_radii,
             {.unit = "radii", .range = {1, 8}, .help = "The [inner, outer] radii of the rings."}),
       color_field("ring_color", ring_color, {.help = "The colour of the rings."})});
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

Choices<SpritePicture::Shape> SpritePicture::shapes() {
  return {{Shape::picture, "picture"}, {Shape::glow, "glow"}, {Shape::spiral, "spiral"},
          {Shape::edge_on, "edge_on"}, {Shape::dust, "dust"}, {Shape::square, "square"}};
}

FieldTable SpritePicture::fields() {
  FieldTable table = {
      choice_field(
          "shape", shape, shapes(),
          {.help = "What is shown: the picture file, a glow, a spiral galaxy seen from above or edge-on, a "
                   "blob of dust, or a plain square. A glow and a galaxy lie on opaque black."}),
      file.file_field("file", "The picture file, if `shape` is `picture`."),
      file.hash_field("hash"),
      color_field("color", color, {.help = "The colour of any shape but `picture`."}),
      field("core", core,
            {.range = {0.001, 1}, .help = "The radius of a glow's white core, relative to half the width."}),
      field("falloff", falloff,
            {.range = {0.001, 10},
             .help = "The distance over which a glow fades by a factor of e, in the same unit."}),
      field("spikes", spikes, {.range = {0, 16}, .help = "The number of spikes on a glow."}),
      angle_field("spike_angle", spike_angle, "Rotates the spikes anticlockwise.")};
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable SpriteLayer::fields() {
  FieldTable table = fields_with(joined(
      picture.fields(),
      {size_field("size", size, "Half the picture's width on the sky."),
       field(
           "aspect", aspect,
           {.range = {0.001, 1000},
            .words = {"auto"},
            .help = "The width over the height on the sky. By default the picture keeps its own shape."})}));
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

Choices<ScatterLayer::Shape> ScatterLayer::shapes() {
  return {
      {Shape::galaxy, "galaxy"}, {Shape::flare, "flare"}, {Shape::dust, "dust"}, {Shape::picture, "picture"}};
}

FieldTable ScatterLayer::fields() {
  return fields_with(
      {choice_field("shape", shape, shapes(), {.help = "What each sprite shows."}),
       field("count", count, {.range = {0, 1e5}, .help = "The number of sprites, before masks."}),
       field("sizes", sizes,
             {.unit = "degrees",
              .range = {1e-4, 45},
              .help = "The [smallest, largest] radius of a sprite. Most are small."}),
       color_field("color", color,
                   {.help = "Each sprite gets a random tint between this colour and `second_color`."}),
       color_field("second_color", second_color,
                   {.help = "The other end of the range of tints that starts at `color`."}),
       picture.file_field("file", "The picture file, if `shape` is `picture`."), picture.hash_field("hash")});
}

FieldTable TestLayer::fields() {
  FieldTable table =
      fields_with({choice_field("pattern", pattern, {{Pattern::grid, "grid"}, {Pattern::chequer, "chequer"}},
                                {.help = "The pattern that marks longitude and latitude."}),
                   size_field("spacing", spacing, "The angle between the pattern's lines.")});
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable ParticleKeys::particle_fields_with(double most_particles, FieldTable own) {
  FieldTable table = fields_with(joined(
      std::move(own),
      {field("count", count,
             {.range = {0, most_particles},
              .help = "The number of particles. Masks decide where they lie, and not how many there are."}),
       colors_field(colors, "The ramp from a particle's random distance, 0 to 1, to its colour."),
       field("alphas", alphas, {.range = {0, 1}, .help = "The alpha of the [nearest, farthest] particles."}),
       field(
           "distance_power", distance_power,
           {.range = {0.01, 100},
            .help =
                "Each distance is raised to this power, so that more particles are near if it is above 1."}),
       field("random_colors", random_colors,
             {.help = "Takes each colour from a random place on the ramp, whatever the distance."}),
       field("dimming", dimming,
             {.range = {0, 100},
              .help = "Multiplies each colour by a random number from 0 to 1, raised to this power."}),
       share_field("band", band,
                   "How far the particles are drawn towards the great circle 90° from the layer's direction. "
                   "It cannot be used with masks."),
       field("band_power", band_power,
             {.range = {0.01, 100},
              .help = "In a full band, the sine of each particle's angle from that circle is raised to this "
                      "power."})}));
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable DotLayer::fields() {
  FieldTable table = particle_fields_with(
      SkySettings::kMaxStars, {field("sizes", sizes,
                                     {.unit = "pixels",
                                      .range = {0, 64},
                                      .help = "The [smallest, largest] diameter of a dot. A dot under about "
                                              "two pixels is drawn wider and dimmer."})});
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

FieldTable BillboardLayer::fields() {
  return particle_fields_with(
      1e5, {field("sizes", sizes,
                  {.unit = "degrees",
                   .range = {1e-4, 60},
                   .help = "Half the width of the [nearest, farthest] billboards."}),
            items_field(
                "pictures", pictures, "billboard_picture", "A picture file or a built-in shape.", 16,
                {.help = "Each billboard shows one of these, chosen at random and stretched to a square."}),
            field("random_roll", random_roll, {.help = "Rotates each billboard by a random angle."}),
            field("squash", squash,
                  {.range = {0, 0.99},
                   .help = "Each billboard loses a random part of its height, up to this fraction."}),
            field("mirror", mirror, {.help = "Swaps the left and the right of each picture."})});
}

const LayerKeys& keys_of(const SkyLayer& layer) {
  return *std::visit([](const LayerKeys& keys) { return &keys; }, layer);
}

FieldTable SkySettings::fields() {
  FieldTable table = {
      field("seed", seed, {.range = kSeeds, .help = "A seed that varies every layer at once."}),
      choice_field("align", align, {{Alignment::view, "view"}, {Alignment::spin, "spin"}},
                   {.help = "The sky's orientation. With `view`, longitude 0 is where an unturned camera "
                            "looks. With `spin`, north is the spin axis, and longitude 0 lies behind the "
                            "hole as seen from azimuth 0."}),
      choice_field("blend_space", blend_space, {{BlendSpace::linear, "linear"}, {BlendSpace::srgb, "srgb"}},
                   {.help = "The values in which layers are blended, and which their `brightness` "
                            "multiplies: linear light, or sRGB screen values as in most painting programs. A "
                            "layer of `stars` always adds linear light."}),
      text_field("solo", solo, {.help = "The name of the only layer to show."}),
      items_field("layers", layers, "sky_layer", "One layer of the sky.", kMaxLayers,
                  {.help = "The layers, from the bottom up."})};
  return with_unused_keys(std::move(table), unused_keys_of(*this));
}

std::vector<std::string> SkySettings::layer_names() const {
  std::vector<std::string> names;
  for (const SkyLayer& layer : layers) {
    const std::string stem =
        std::visit([](const auto& kind) { return kind.name.empty() ? kind.kType : kind.name; }, layer);
    std::string name = stem;
    for (int number = 2; std::ranges::count(names, name) > 0; ++number)
      name = fmt::format("{}-{}", stem, number);
    names.push_back(name);
  }
  return names;
}

bool SkySettings::shows(std::size_t index) const {
  assert(index < layers.size());
  return solo.empty() ? keys_of(layers[index]).visible : layer_names()[index] == solo;
}

LayerKeys& keys_of(SkyLayer& layer) {
  return *std::visit([](LayerKeys& keys) { return &keys; }, layer);
}

}  // namespace geodesic::internal
