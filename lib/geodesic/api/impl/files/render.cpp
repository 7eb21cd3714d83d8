#include "geodesic/api/impl/access.h"
#include "geodesic/api/impl/files/cancelling.h"
#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/image_file.h"
#include "geodesic/io/vector/cairo_pages.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/jobs/files/outputs.h"

namespace geodesic {
namespace {

using internal::ApiAccess;

ChannelView view_of(const internal::Channel& pixels, const internal::Tile& area) {
  const std::span<const float> first_row = pixels.row(area.top);
  return {&first_row[static_cast<std::size_t>(area.left)], area.width, area.height,
          pixels.is_uniform() ? 0 : first_row.size()};
}

internal::TileListener tile_listener(const Job& job, const std::optional<internal::Tile>& region) {
  if (!job.on_tile) return {};
  return [&job, region](const internal::Image& image, const internal::Tile& tile) {
    const internal::Tile area = tile.clipped_to(region.value_or(tile));
    if (area.is_empty()) return;
    FinishedTile finished = {{area.left, area.top, area.width, area.height}, {}};
    for (const internal::NamedChannel& channel :
         std::span(image.channels).first(internal::Image::kColorChannels))
      finished.channels.push_back(view_of(channel.pixels, area));
    job.on_tile(finished);
  };
}

}  // namespace

internal::Run ApiAccess::run_of(const Options& options) {
  Run run = ray_run_of(options);
  run.read_picture = read_image_file;
  run.rasterize = image_of;
  return run;
}

int Picture::width() const { return rendering_->image.width; }
int Picture::height() const { return rendering_->image.height; }

std::vector<std::string> Picture::channel_names() const { return names_in(rendering_->image.channels); }

ChannelView Picture::view(std::string_view name) const {
  const internal::Channel* pixels = rendering_->image.find(name);
  if (pixels == nullptr)
    throw internal::Error("no channel {}; {}", internal::in_quotes(name),
                          internal::suggestion(name, channel_names()));
  return view_of(*pixels, {0, 0, width(), height()});
}

std::vector<float> Picture::channel(std::string_view name) const {
  const ChannelView pixels = view(name);
  std::vector<float> values;
  values.reserve(static_cast<std::size_t>(width()) * static_cast<std::size_t>(height()));
  for (int row = 0; row < height(); ++row)
    values.insert(values.end(), pixels.row(row).begin(), pixels.row(row).end());
  return values;
}

std::string Picture::pixel_hash() const { return internal::pixel_hash(rendering_->image); }

std::uint64_t Picture::failed_rays() const { return rendering_->failed_rays; }

std::vector<std::string> Picture::warnings() const { return rendering_->warnings; }

std::vector<std::string> Picture::save(const std::filesystem::path& path) const {
  if (rendering_->region || !internal::needs_measurement(rendering_->scene, path))
    return internal::save(*rendering_, {&path, 1}, threads_);
  internal::check_output(rendering_->scene, path);
  internal::Rendering measured = *rendering_;
  add_measurement(measured, ApiAccess::run_of({.threads = threads_}));
  if (measured.failed_rays > rendering_->failed_rays)
    measured.warnings.push_back(path.string() + ": some rays failed, and their pixels are NaN");
  return internal::save(measured, {&path, 1}, threads_);
}

Picture ApiAccess::run_job(const Job& job, FrameCache* cache) {
  std::optional<Tile> area;
  if (const auto& region = job.region) area = {region->x, region->y, region->width, region->height};
  Run how = run_of(job.options);
  how.cache = cache;
  how.on_progress = job.on_progress;
  how.on_tile = tile_listener(job, area);
  how.stop = job.stop_token;
  Picture picture;
  picture.rendering_ = std::make_shared<Rendering>(
      with_public_cancelling([&] { return render_region(settings_of(job.scene), how, area); }));
  picture.threads_ = how.threads;
  return picture;
}

const internal::Rendering& ApiAccess::rendering_of(const Picture& picture) { return *picture.rendering_; }

Picture Job::run() const { return ApiAccess::run_job(*this, nullptr); }

Picture render(const Scene& scene, const Options& options) { return Job{scene, options}.run(); }

Scene open_scene(const std::filesystem::path& path, const Scene::Overrides& overrides) {
  return ApiAccess::scene_of(internal::open_scene(path, internal::overrides_of(overrides)));
}

Scene open_scene_at_size(const std::filesystem::path& path, int width, int height,
                         const Scene::Overrides& overrides) {
  std::vector<internal::Override> changes = internal::overrides_of(overrides);
  const std::string origin = fmt::format("--size {}x{}", width, height);
  changes.push_back({fmt::format("image.width={}", width), origin});
  changes.push_back({fmt::format("image.height={}", height), origin});
  return ApiAccess::scene_of(internal::open_scene(path, changes));
}

}  // namespace geodesic
