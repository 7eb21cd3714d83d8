#include "geodesic/render/styles/color/light_sources.h"

#include <fmt/core.h>

#include <numeric>

#include "geodesic/physics/emitters/jet.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/render/styles/color/disk_light.h"
#include "geodesic/render/styles/color/star_trails.h"
#include "geodesic/render/styles/color/tile_outlines.h"

namespace geodesic::internal {
namespace {

/// The most rays that a film keeps from frame to frame. Each takes about 150 bytes.
constexpr double kMostRecordedRays = 0x1p22;

/// Returns the world that is traced for shading. Rays continue through a disk that has gaps, and the hot
/// spots are removed because DiskLight adds them.
World for_light(World world) {
  if (world.disk->surface_look().has_gaps()) world.disk->make_see_through();
  world.disk->remove_surface_spots();
  if (world.system) world.system->steps = kBalancedSteps;
  return world;
}

World without_hole(World world) {
  world.black_hole.present = false;
  world.disk = NoDisk();
  return world;
}

bool has_jet(const ColorJob& job, const World& world) {
  return job.jet != nullptr && job.jet->exists() && world.has_spacetime();
}

/// Returns the outputs that shading needs of each ray. A volume or a jet needs the direction on the sky even
/// without a sky, because it has no edges to show where its rings need more rays.
RayOutputs wanted_by(const World& world, const ColorJob& job) {
  const DiskInfo disk = world.disk->info();
  const bool has_spots = disk.has_surface && !world.disk->spots().empty();
  const bool has_pattern = world.disk->surface_look().has_pattern();
  return {.azimuth = has_pattern || has_spots || world.disk->surface_look().is_chequered(),
          .delay = clock_of(world).travel_time && (has_spots || (has_pattern && world.clock.runs)),
          .sky_direction = !job.sky.layers.empty() || disk.has_medium || has_jet(job, world)};
}

std::string sky_key(const ColorJob& job) {
  return cache_key_of(RenderStep::display, job.sky) + cache_key_of(RenderStep::tracing, job.style);
}

std::string lens_key(const Lens& lens, const ImageSettings& image) {
  const World& world = lens.tracer.world();
  std::string key =
      cache_key_of(RenderStep::tracing, world.black_hole, world.camera, world.solver, world.disk, image);
  for (const auto& [place, mass] :
       world.system&& world.black_hole.present ? hole_field_of(world).holes : std::vector<PointMass>())
    key += fmt::format(" {} {} {} {}", place.x, place.y, place.z, mass);
  for (const Vec3& axis : {lens.sky.right, lens.sky.up})
    key += fmt::format(" {} {} {}", axis.x, axis.y, axis.z);
  return key + fmt::format("{} {} {}", lens.wanted.azimuth, lens.wanted.delay, lens.wanted.sky_direction);
}

/// Returns a recording for each tile. In a large picture only the first tiles record, to limit memory.
std::shared_ptr<std::vector<Recording>> recordings_for(const Projection& projection,
                                                       std::optional<int> samples, const std::string& name,
                                                       const std::string& key, FrameCache* cache) {
  const bool records = cache != nullptr && cache->has_same_key(name, key);
  return FrameCache::get_or_make(cache, name, records ? key : "", [&] {
    const Frame& frame = projection.frame();
    const double rays =
        (samples > 1 ? 3.0 * *samples : 1) * frame.width * frame.height * projection.face_count();
    std::vector<Recording> recordings(tile_count(frame) * static_cast<std::size_t>(projection.face_count()));
    const double share = records ? std::min(kMostRecordedRays / rays, 1.0) : 0;
    std::fill_n(recordings.begin(), static_cast<std::size_t>(share * static_cast<double>(recordings.size())),
                Recording(true));
    return recordings;
  });
}

}  // namespace

LightSources::Skies::Skies(SkySettings sky, const LayerContext& layer_context)
    : settings(std::move(sky)),
      context(layer_context),
      behind(settings, false, context),
      in_front(settings, true, context) {}

LightSources::LightSources(const ColorJob& job, const Tracer& tracer, Stage stage)
    : world_(tracer.world()),
      skies_(FrameCache::get_or_make(stage.cache, "sky", sky_key(job),
                                     [&] {
                                       return Skies(job.sky, {job.sky.seed, tracer.isa(),
                                                              ThermalPalette(job.style.white_balance),
                                                              job.read_picture});
                                     })),
      projection_(world_, job.image.width, job.image.height),
      tracer_(tracer.with_world(for_light(world_))),
      diskless_tracer_(tracer_.with_disk(NoDisk())),
      flat_tracer_(tracer.with_world(without_hole(world_))),
      edge_tracer_(tracer_.with_view(world_.camera, tracer_.world().disk->outline(world_.black_hole.spin))),
      mesh_({diskless_tracer_, sky_axes(world_, job.sky), {.sky_direction = true}}, projection_),
      lens_{tracer_, mesh_.exact_lens().sky, wanted_by(world_, job),
            job.interpolates_sky && SkyMesh::suits(world_) ? &mesh_ : nullptr},
      diskless_lens_{diskless_tracer_, lens_.sky, {.sky_direction = true}, lens_.mesh},
      flat_lens_{flat_tracer_, lens_.sky, {.sky_direction = true}},
      shifts_(job.style, world_),
      disk_(gas_light(job, tracer, stage)),
      jet_(has_jet(job, world_) ? std::make_unique<JetLight>(job.jet->medium(tracer.emitter_setting()),
                                                             tracer, shifts_, projection_.pixel_length())
                                : nullptr),
      shading_{*disk_, jet_.get(), skies_->behind, shifts_,
               projection_.pixel_length() / projection_.radian()},
      sampler_{projection_,     lens_,    lens_.interpolates() ? diskless_lens_ : lens_,
               edge_tracer_,    shading_, job.image.samples,
               job.image.filter},
      occluder_{{tracer_, lens_.sky, {.azimuth = lens_.wanted.azimuth, .delay = lens_.wanted.delay}}, *disk_},
      far_stars_(skies_->behind, *star_images(job, diskless_lens_, false, stage),
                 world_.disk->info().has_surface || world_.disk->info().has_medium ? &occluder_ : nullptr,
                 projection_, shifts_),
      near_stars_(skies_->in_front, *star_images(job, flat_lens_, true, stage.part(0)), nullptr, projection_,
                  Shifts(job.style, flat_tracer_.world())),
      ray_recordings_(
          recordings_for(projection_, job.image.samples, "rays", lens_key(lens_, job.image), stage.cache)),
      sky_recordings_(recordings_for(projection_, job.image.samples, "sky colours",
                                     lens_key(lens_, job.image) + sky_key(job), stage.cache)) {}

std::unique_ptr<GasLight> LightSources::gas_light(const ColorJob& job, const Tracer& tracer,
                                                  Stage stage) const {
  if (tracer.has_polarized_medium())
    return false_color_light(tracer, ThermalPalette(job.style.white_balance));
  if (tracer.has_medium()) return volume_light(tracer, shifts_, projection_.pixel_length());
  return std::make_unique<DiskLight>(world_, shifts_, skies_->context, stage.cache);
}

std::shared_ptr<const std::vector<StarImage>> LightSources::star_images(const ColorJob& job, const Lens& lens,
                                                                        bool front, Stage stage) const {
  auto images = FrameCache::get_or_make(
      stage.cache, front ? "near stars" : "far stars", lens_key(lens, job.image) + sky_key(job), [&] {
        return StarField::images_of(front ? skies_->in_front : skies_->behind, lens, projection_,
                                    job.style.most_stars, stage);
      });
  if (!job.track_stars || images->empty()) return images;
  return std::make_shared<std::vector<StarImage>>(as_trails(*images, *job.track_stars(front), projection_));
}

std::vector<PixelLight> LightSources::light_of(int face, const Tile& tile) const {
  const Frame& frame = projection_.frame();
  const std::size_t index = static_cast<std::size_t>(face) * tile_count(frame) + tile_index(frame, tile);
  const TileRecordings recordings = {(*ray_recordings_)[index], (*sky_recordings_)[index]};
  recordings.rays.rewind();
  recordings.sky.rewind();
  auto [lights, views] = sampler_.sample(face, tile, recordings);
  far_stars_.draw(tile, views, lights);
  add_glow(views, lights);
  if (skies_->in_front.has_area_layers()) add_front_layers(face, tile, views, lights);
  near_stars_.draw(tile, views, lights);
  return std::move(lights);
}

void LightSources::add_glow(std::span<const Vec3> views, std::span<PixelLight> lights) const {
  const std::optional<Glow> glow = world_.solver->glow();
  if (!glow || !world_.black_hole.present) return;
  for (std::size_t i = 0; i < lights.size(); ++i)
    lights[i].sky.light +=
        (1 - lights[i].shadow) * glow->strength(tracer_.pose().to_observer(views[i])) * glow->color;
}

void LightSources::add_front_layers(int face, const Tile& tile, std::span<const Vec3> views,
                                    std::span<PixelLight> lights) const {
  const RaySet set = flat_lens_.trace(views);
  const TileOutlines outlines(projection_, face, tile, flat_lens_);
  SkyTaps taps;
  taps.outlines = &outlines;
  taps.width.fill(shading_.pixel_angle);
  std::array<LayerComposite, SkyTaps::kCapacity> composites;
  std::array<Rgb, SkyTaps::kCapacity> backdrops;
  for (std::size_t first = 0; first < lights.size(); first += SkyTaps::kCapacity) {
    taps.count = std::min(SkyTaps::kCapacity, lights.size() - first);
    for (std::size_t i = 0; i < taps.count; ++i) taps.direction[i] = set.rays[first + i].sky;
    std::iota(taps.pixel.begin(), taps.pixel.end(), static_cast<std::uint32_t>(first));
    for (std::size_t i = 0; i < taps.count; ++i)
      backdrops[i] = lights[first + i].disk.light + lights[first + i].sky.light;
    skies_->in_front.sample(taps, composites, backdrops);
    for (std::size_t i = 0; i < taps.count; ++i) {
      PixelLight& light = lights[first + i];
      const double open = 1 - composites[i].color.alpha;
      light = {{composites[i].transmittance * light.disk.light, open * light.disk.alpha},
               composites[i].over(light.sky),
               open * light.shadow};
    }
  }
}

}  // namespace geodesic::internal
