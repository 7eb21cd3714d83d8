// The `sky` section of a scene: a stack of layers, such as stars, nebulae and panoramas, that forms the
// background. These structs hold only the settings, which the help texts in layers.cpp explain.
#pragma once

#include <memory>

#include "geodesic/base/color/color_ramp.h"
#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/conflict.h"
#include "geodesic/base/files/asset.h"
#include "geodesic/render/sky/blending.h"
#include "geodesic/render/sky/masks.h"

namespace geodesic::internal {

struct LayerContext;

/// A star, read from a catalogue or generated at random.
struct Star {
  Vec3 direction;
  double magnitude = 0;
  double temperature = 0;  ///< In kelvin.
};

/// The base of all layers. It holds the keys that they share, and declares what the scene reader needs of
/// each.
struct LayerKeys {
  std::string name;
  bool visible = true;
  int seed = 1;
  BlendMode blend = BlendMode::normal;
  BlendFactors factors;
  double opacity = 1;
  double brightness = 1;
  bool front = false;
  double longitude = 0;
  double latitude = 0;
  double roll = 0;
  std::vector<Mask> masks;

  virtual ~LayerKeys() = default;

  /// Returns the files that the layer needs. Here and in `conflict`, key paths are relative to the layer.
  virtual std::vector<AssetUse> assets() { return {}; }
  virtual std::optional<Conflict> conflict() const { return std::nullopt; }
  /// Only stars and dots override these two. The count is taken before the masks remove any stars.
  virtual std::optional<double> star_count() const { return std::nullopt; }
  virtual std::vector<Star> stars(const LayerContext& /*context*/) const { return {}; }

  /// Returns the fields of a derived layer, `own`, followed by the shared ones.
  FieldTable fields_with(FieldTable own);
  /// Returns the layer's orientation in the sky's frame.
  Axes axes() const { return axes_facing(longitude, latitude, roll); }
};

/// The base of the layers whose default blend mode is `add`.
struct AdditiveLayerKeys : LayerKeys {
  AdditiveLayerKeys() { blend = BlendMode::add; }
};

struct NebulaLayer : AdditiveLayerKeys {
  static constexpr const char* kType = "nebula";
  static constexpr const char* kHelp =
      "Clouds of gas. Noise gives a density from 0 to 1, which is also their alpha.";

  NoiseSettings noise = {.warp = 1};
  double shelf = 0.45;
  double ceiling = 0.85;
  double power = 2;
  bool overshoot = false;
  bool solid = false;
  std::vector<ColorStop> colors = {{0, "#3a2c8c"}, {0.4, "#c8508c"}, {1, "#ffe0c0"}};

  FieldTable fields();
  std::optional<Conflict> conflict() const override;
};

struct VolumeLayer : NebulaLayer {
  static constexpr const char* kType = "volumetric_nebula";
  static constexpr const char* kHelp = "A nebula with depth, sampled through a spherical shell.";

  double density = 6;
  double absorption = 2;
  int steps = 24;
  std::array<double, 2> radii = {0.5, 1.5};

  VolumeLayer() { blend = BlendMode::normal; }
  FieldTable fields();
};

struct ImageLayer : LayerKeys {
  static constexpr const char* kType = "image";
  static constexpr const char* kHelp =
      "An equirectangular panorama, with its middle in the layer's direction.";

  Asset picture;

  FieldTable fields();
  std::vector<AssetUse> assets() override { return {{&picture, "file", true}}; }
};

/// The halo and the diffraction spikes that a lens adds to the brightest stars.
struct Flare {
  double magnitude = 1.5;
  double halo = 0.5;
  double halo_size = 0.25;
  int spikes = 4;
  double spike_light = 0.3;
  double spike_size = 1;
  double spike_angle = 0;

  FieldTable fields();
};

struct StarLayer : AdditiveLayerKeys {
  static constexpr const char* kType = "stars";
  static constexpr const char* kHelp =
      "Point stars, random or from a catalogue. Masks remove some of them instead of dimming them.";

  int count = 20000;
  double brightest = -1;
  double faintest = 8;
  double slope = 0.4;
  double min_temperature = 2500;
  double max_temperature = 12000;
  double band = 0;
  double band_width = 8;
  Flare flare;
  Asset catalog;
  /// The catalogue's stars, or null if there is no catalogue.
  std::shared_ptr<const std::vector<Star>> rows;

  FieldTable fields();
  std::vector<AssetUse> assets() override;
  std::optional<Conflict> conflict() const override;
  std::optional<double> star_count() const override {
    return rows ? static_cast<double>(rows->size()) : count;
  }
  std::vector<Star> stars(const LayerContext& context) const override;
};

struct GalaxyLayer : LayerKeys {
  static constexpr const char* kType = "galaxy";
  static constexpr const char* kHelp = "A spiral galaxy, or with no arms an elliptical one.";

  double size = 12;
  int arms = 2;
  double windings = 1.2;
  double bulge = 0.16;
  double dust = 0.7;
  double tilt = 55;
  double core_temperature = 4200;
  double arm_temperature = 11000;

  FieldTable fields();
};

struct SunLayer : LayerKeys {
  static constexpr const char* kType = "sun";
  static constexpr const char* kHelp =
      "A nearby star, seen as a disc whose centre has a radiance of `brightness`.";

  double size = 3;
  double temperature = 4000;
  double limb_darkening = 0.7;
  double granulation = 0.5;
  double corona = 0.25;
  double corona_size = 4;

  SunLayer() { brightness = 1.6; }
  FieldTable fields();
};

struct PlanetLayer : LayerKeys {
  static constexpr const char* kType = "planet";
  static constexpr const char* kHelp = "A sunlit planet, with an optional atmosphere and rings.";

  double size = 5;
  std::string color = "#9a6440";
  std::string second_color = "#ecdcbc";
  double bands = 0.85;
  double phase = 55;
  double light_angle = 20;
  double tilt = 18;
  double atmosphere = 0.3;
  std::string atmosphere_color = "#80b0ff";
  double rings = 0;
  std::array<double, 2> ring_radii = {1.35, 2.3};
  std::string ring_color = "#d8c4a0";

  FieldTable fields();
  std::optional<Conflict> conflict() const override;
};

/// What a sprite or a billboard shows: a picture file or a built-in shape.
struct SpritePicture {
  enum class Shape { picture, glow, spiral, edge_on, dust, square };
  static Choices<Shape> shapes();

  Shape shape = Shape::picture;
  Asset file = {};
  std::string color = "#ffffff";
  double core = 0.12;
  double falloff = 0.25;
  int spikes = 0;
  double spike_angle = 0;

  FieldTable fields();
  /// In these two, `path` is what comes before the picture's own keys.
  std::vector<AssetUse> assets(const std::string& path);
  std::optional<Conflict> conflict(const std::string& path) const;
};

struct SpriteLayer : LayerKeys {
  static constexpr const char* kType = "sprite";
  static constexpr const char* kHelp = "A picture, placed on the sky.";

  double size = 10;
  std::optional<double> aspect;
  SpritePicture picture;

  FieldTable fields();
  std::vector<AssetUse> assets() override { return picture.assets(""); }
  std::optional<Conflict> conflict() const override { return picture.conflict(""); }
};

struct ScatterLayer : AdditiveLayerKeys {
  static constexpr const char* kType = "scatter";
  static constexpr const char* kHelp =
      "Many small sprites at random places. Masks remove some of them instead of dimming them.";

  enum class Shape { galaxy, flare, dust, picture };
  static Choices<Shape> shapes();

  Shape shape = Shape::galaxy;
  int count = 200;
  std::array<double, 2> sizes = {0.2, 1.2};
  std::string color = "#ffffff";
  std::string second_color = "#ffffff";
  Asset picture;

  FieldTable fields();
  std::vector<AssetUse> assets() override;
  std::optional<Conflict> conflict() const override;
};

struct TestLayer : LayerKeys {
  static constexpr const char* kType = "test";
  static constexpr const char* kHelp =
      "A test pattern of six tinted sides, labelled FRONT, RIGHT, BACK, LEFT, UP and DOWN.";

  enum class Pattern { grid, chequer };

  Pattern pattern = Pattern::grid;
  double spacing = 10;

  FieldTable fields();
};

/// The base of the layers whose particles each have a random direction and a random distance from 0 to 1.
struct ParticleKeys : AdditiveLayerKeys {
  int count = 1000;
  std::vector<ColorStop> colors = {{0, "#ffffff"}, {1, "#000000"}};
  std::array<double, 2> alphas = {1, 1};
  double distance_power = 1;
  bool random_colors = false;
  double dimming = 0;
  double band = 0;
  double band_power = 2;

  /// Returns the fields of a derived layer, `own`, followed by the shared ones.
  FieldTable particle_fields_with(double most_particles, FieldTable own);
  std::optional<Conflict> conflict() const override;
};

struct DotLayer : ParticleKeys {
  static constexpr const char* kType = "dots";
  static constexpr const char* kHelp =
      "Stars as a game draws them: dots with a size in pixels, which keep their colours in a picture of any "
      "size.";

  std::array<double, 2> sizes = {1, 3};

  FieldTable fields();
  std::optional<double> star_count() const override { return count; }
  std::vector<Star> stars(const LayerContext& context) const override;
};

struct BillboardLayer : ParticleKeys {
  static constexpr const char* kType = "billboards";
  static constexpr const char* kHelp =
      "Square pictures at random places, each of which is blended on its own with all that lies below it.";

  std::array<double, 2> sizes = {1.5, 0.3};
  std::vector<SpritePicture> pictures = {{.shape = SpritePicture::Shape::glow}};
  bool random_roll = false;
  double squash = 0;
  bool mirror = false;

  BillboardLayer() { count = 100; }
  FieldTable fields();
  std::vector<AssetUse> assets() override;
  std::optional<Conflict> conflict() const override;
};

using SkyLayer = std::variant<NebulaLayer, VolumeLayer, ImageLayer, StarLayer, GalaxyLayer, SunLayer,
                              PlanetLayer, SpriteLayer, ScatterLayer, TestLayer, DotLayer, BillboardLayer>;

/// Returns the part of a layer that all types share.
const LayerKeys& keys_of(const SkyLayer& layer);
LayerKeys& keys_of(SkyLayer& layer);

struct SkySettings {
  static constexpr std::size_t kMaxLayers = 64;
  static constexpr int kMaxStars = 10000000;

  enum class Alignment { view, spin };

  int seed = 0;
  Alignment align = Alignment::view;
  BlendSpace blend_space = BlendSpace::linear;
  std::string solo;
  std::vector<SkyLayer> layers;
  /// A fixed orientation, which keeps the sky in place while a film's camera orbits the hole.
  std::optional<Axes> anchor;

  FieldTable fields();

  /// Returns each layer's name, or its type if it has none. Repeated names get the suffixes -2, -3 and so on.
  std::vector<std::string> layer_names() const;
  /// Returns whether a layer is drawn, given its `visible` key and the sky's `solo` key.
  bool shows(std::size_t index) const;

  /// Returns the number of stars in all layers, or nothing if there is no layer of stars.
  std::optional<double> star_count() const;
  /// Checks the layers and the star limit. Key paths are relative to the sky.
  std::optional<Conflict> conflict() const;
};

}  // namespace geodesic::internal
