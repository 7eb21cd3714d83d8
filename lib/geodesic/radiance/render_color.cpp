#include "geodesic/radiance/render_color.h"

#include "geodesic/radiance/disk_light.h"
#include "geodesic/radiance/star_field.h"
#include "geodesic/radiance/tile_sampler.h"
#include "geodesic/render/center_pass.h"

namespace geodesic::internal {
namespace {

/// Leaves the finish room below the largest float.
constexpr double kBrightest = 1e30;

/// Rays go on through a disk that has gaps.
World for_light(World world) {
  auto* thin = std::get_if<ThinDisk>(&world.disk);
  if (thin != nullptr && thin->look.has_gaps()) thin->see_through = true;
  return world;
}

Disk outline_of(const Disk& disk) {
  const auto* gas = std::get_if<VolumeDisk>(&disk);
  if (gas == nullptr) return disk;
  return ThinDisk{gas->inner_radius.value_or(0) - gas->thickness, gas->outer_radius + gas->thickness, true};
}

World without_hole(World world) {
  world.black_hole.present = false;
  world.disk = NoDisk();
  return world;
}

/// A volume has no edges, so it is the sky's direction that shows where its rings need more rays.
Wanted wanted_by(const World& world, const SkySettings& sky) {
  const auto* thin = std::get_if<ThinDisk>(&world.disk);
  return {.azimuth = thin != nullptr && thin->look.has_pattern(),
          .sky_direction = !sky.layers.empty() || std::holds_alternative<VolumeDisk>(world.disk)};
}

/// Everything that a tile's light comes from.
class Scenery {
 public:
  Scenery(const ColorJob& job, const Tracer& tracer, Stage stage)
      : world_(tracer.world()),
        studio_{job.sky.seed, tracer.isa(), ThermalPalette(job.style.white_balance), job.read_picture},
        projection_(world_, job.image.width, job.image.height),
        tracer_(tracer.with_world(for_light(world_))),
        bare_tracer_(tracer.with_disk(NoDisk())),
        flat_tracer_(tracer.with_world(without_hole(world_))),
        edge_tracer_(tracer.with_disk(outline_of(tracer_.world().disk))),
        lens_{tracer_, sky_axes(world_, job.sky.align == "spin"), wanted_by(world_, job.sky)},
        flat_lens_{flat_tracer_, lens_.sky, {.sky_direction = true}},
        shifts_(job.style, world_),
        disk_(tracer.has_volume() ? volume_light(tracer, shifts_, projection_.pixel_length())
                                  : std::make_unique<DiskLight>(world_, shifts_, studio_)),
        behind_(job.sky, false, studio_),
        before_(job.sky, true, studio_),
        shading_{*disk_, behind_, shifts_, projection_.pixel_length() / projection_.radian()},
        sampler_{projection_, lens_, edge_tracer_, shading_, job.image.samples},
        veil_{lens_, *disk_},
        far_stars_(behind_, {bare_tracer_, lens_.sky, {.sky_direction = true}},
                   std::holds_alternative<NoDisk>(world_.disk) ? nullptr : &veil_, projection_, shifts_,
                   stage),
        near_stars_(before_, flat_lens_, nullptr, projection_, Shifts(job.style, flat_tracer_.world()),
                    stage.part(0)) {}

  const Projection& projection() const { return projection_; }

  std::vector<Light> light_of(int face, const Tile& tile) const {
    auto [lights, views] = sampler_.sample(face, tile);
    far_stars_.draw(tile, views, lights);
    add_glow(views, lights);
    if (before_.has_paint()) add_front_layers(views, lights);
    near_stars_.draw(tile, views, lights);
    return std::move(lights);
  }

 private:
  void add_glow(std::span<const Vec3> views, std::span<Light> lights) const {
    const auto* artistic = std::get_if<ArtisticSolver>(&world_.solver);
    if (artistic == nullptr || !world_.black_hole.present) return;
    const Rgb color = linear_of_hex(artistic->glow_color);
    for (std::size_t i = 0; i < lights.size(); ++i)
      lights[i].sky.light +=
          (1 - lights[i].shadow) * artistic->glow_towards(tracer_.pose().to_observer(views[i])) * color;
  }

  void add_front_layers(std::span<const Vec3> views, std::span<Light> lights) const {
    const RaySet set = flat_lens_.trace(views);
    SkyTaps taps;
    taps.width.fill(shading_.pixel_angle);
    std::array<Coat, SkyTaps::kCapacity> coats;
    for (std::size_t first = 0; first < lights.size(); first += SkyTaps::kCapacity) {
      taps.count = std::min(SkyTaps::kCapacity, lights.size() - first);
      for (std::size_t i = 0; i < taps.count; ++i) taps.direction[i] = set.rays[first + i].sky;
      before_.paint(taps, coats);
      for (std::size_t i = 0; i < taps.count; ++i) {
        Light& light = lights[first + i];
        const double open = 1 - coats[i].color.alpha;
        light = {{coats[i].passed * light.disk.light, open * light.disk.alpha},
                 coats[i].over(light.sky),
                 open * light.shadow};
      }
    }
  }

  const World& world_;
  Studio studio_;
  Projection projection_;
  Tracer tracer_, bare_tracer_, flat_tracer_, edge_tracer_;
  Lens lens_, flat_lens_;
  Shifts shifts_;
  std::unique_ptr<GasLight> disk_;
  SkyStack behind_, before_;
  Shading shading_;
  TileSampler sampler_;
  Veil veil_;
  StarField far_stars_, near_stars_;
};

struct LightChannel {
  const char* pass;  ///< Empty for the picture itself.
  const char* name;
  double (*value)(const Light&);
};

/// Light that covers nothing would be lost in a file with straight alpha, so it covers as much as it is
/// bright.
double alpha_of(const Light& light) {
  const double covered = light.disk.alpha + light.sky.alpha + light.shadow;
  return std::min(std::max(covered, (light.disk.light + light.sky.light).largest()), 1.0);
}

constexpr std::array<LightChannel, 12> kChannels = {{
    {"", "R", [](const Light& l) { return l.disk.light.r + l.sky.light.r; }},
    {"", "G", [](const Light& l) { return l.disk.light.g + l.sky.light.g; }},
    {"", "B", [](const Light& l) { return l.disk.light.b + l.sky.light.b; }},
    {"", "A", alpha_of},
    {"disk", "disk.R", [](const Light& l) { return l.disk.light.r; }},
    {"disk", "disk.G", [](const Light& l) { return l.disk.light.g; }},
    {"disk", "disk.B", [](const Light& l) { return l.disk.light.b; }},
    {"disk", "disk.A", [](const Light& l) { return l.disk.alpha; }},
    {"sky", "background.R", [](const Light& l) { return l.sky.light.r; }},
    {"sky", "background.G", [](const Light& l) { return l.sky.light.g; }},
    {"sky", "background.B", [](const Light& l) { return l.sky.light.b; }},
    {"shadow", "shadow.Y", [](const Light& l) { return l.shadow; }},
}};

/// Adds the image's planes, and returns what fills each.
std::vector<LightChannel> add_channels(const ColorStyle& style, Image& image) {
  std::vector<LightChannel> channels;
  for (const LightChannel& channel : kChannels) {
    if (*channel.pass != 0 && std::ranges::count(style.passes, channel.pass) == 0) continue;
    const bool is_opaque = channels.size() == Image::kAlpha && !style.is_transparent();
    image.channels.push_back(
        {channel.name, is_opaque ? Plane::uniform(image.width, 1) : Plane(image.width, image.height)});
    channels.push_back(channel);
  }
  return channels;
}

void close_aperture(const Projection& projection, const Tile& tile, std::span<Light> lights) {
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const auto [row, column] = std::div(static_cast<int>(i), tile.width);
    const double open = projection.aperture({tile.left + column + 0.5, tile.top + row + 0.5});
    lights[i] = {open * lights[i].disk, open * lights[i].sky, open * lights[i].shadow};
  }
}

}  // namespace

Image render_color(const ColorJob& job, const Tracer& tracer, Stage stage) {
  const double data_share = job.image.channels.empty() ? 0 : 0.2;
  const Scenery scenery(job, tracer, stage.part(0.1));
  const Projection& projection = scenery.projection();
  const Frame frame = frame_of(tracer.world(), job.image.width, job.image.height);
  Image image = {frame.width, frame.height, {}};
  const std::vector<LightChannel> channels = add_channels(job.style, image);
  for (int face = 0; face < projection.face_count(); ++face) {
    for_each_tile(
        projection.frame(), stage.part((0.9 - data_share) / projection.face_count()), [&](Tile tile) {
          std::vector<Light> lights = scenery.light_of(face, tile);
          if (std::holds_alternative<FisheyeCamera>(tracer.world().camera))
            close_aperture(projection, tile, lights);
          tile.left += face * projection.frame().width;
          for (std::size_t c = 0; c < channels.size(); ++c) {
            Plane& plane = image.channels[c].plane;
            if (!plane.is_uniform())
              fill_tile(plane, tile,
                        [&](std::size_t i) { return std::min(channels[c].value(lights[i]), kBrightest); });
          }
        });
  }
  const std::vector<Channel> data = trace_centers({tracer, gains_of(tracer.world().disk)}, frame,
                                                  job.image.channels, nullptr, stage.part(data_share));
  image.channels.insert(image.channels.end(), data.begin(), data.end());
  return image;
}

}  // namespace geodesic::internal
