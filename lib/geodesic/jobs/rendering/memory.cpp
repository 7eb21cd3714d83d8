#include "geodesic/jobs/rendering/memory.h"

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include "geodesic/base/core/error.h"
#include "geodesic/io/fits/fits_file.h"
#include "geodesic/io/pictures/image_formats.h"
#include "geodesic/jobs/rendering/cgroup.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

/// The address space of the shared libraries and of the threads' stacks and heaps, most of which is never
/// touched.
constexpr double kMappedBytes = 0.6e9;

struct MemoryLimit {
  double bytes;
  const char* source;
};

MemoryLimit memory_limit() {
  struct sysinfo machine = {};
  ::sysinfo(&machine);
  MemoryLimit least = {static_cast<double>(machine.totalram + machine.totalswap) * machine.mem_unit,
                       "this machine"};
  if (const double group = cgroup_memory_limit(); group < least.bytes)
    least = {group, "this container or job"};
  rlimit limit = {};
  ::getrlimit(RLIMIT_AS, &limit);
  const double unmapped = std::max(static_cast<double>(limit.rlim_cur) - kMappedBytes, 0.1e9);
  return unmapped < least.bytes ? MemoryLimit{unmapped, "ulimit -v"} : least;
}

/// Estimates the bytes per pixel that encoding the file takes.
double encoding_bytes(const SceneSettings& scene, const std::filesystem::path& path, double data_channels) {
  if (extension_of(path) == kFitsExtension)
    return 24 * (static_cast<double>(scene.image.map_count(scene.units.frequency)) + data_channels);
  const ImageFormat* format = image_format_of(path);
  if (format == nullptr) return 0;
  if (format->codec == Codec::exr)
    return (scene.output.exr_compression == ExrCompression::none ? 4 : 1) * (4 + data_channels);
  return format->codec == Codec::png && scene.output.png_type == SampleType::uint16 ? 7 : 3.5;
}

double memory_needed(const SceneSettings& scene, const std::filesystem::path& path) {
  const Frame frame = scene.frame();
  const MemoryUse use = scene.style->memory_use(scene);
  const auto data_channels =
      static_cast<double>(columns_in(scene.image.channels).size()) + scene.image.compositing_channel_count();
  const double copies = scene.animation.is_film() && scene.animation.shutter > 0 ? 2 : 1;
  const double per_pixel =
      4 * (copies * use.channels + data_channels) + encoding_bytes(scene, path, data_channels);
  return per_pixel * use.pixels.value_or(1.0 * frame.width * frame.height) + use.other_bytes +
         scene.world.disk->info().bytes;
}

}  // namespace

void check_memory(const SceneSettings& scene, const std::filesystem::path& path) {
  static const MemoryLimit kAllowed = memory_limit();
  const double needed = memory_needed(scene, path);
  if (needed <= kAllowed.bytes) return;
  throw Error(
      "{}: at {}x{} it needs about {:.1f} GB of memory, past the limit of {:.1f} GB that {} leaves; try a "
      "smaller --size",
      path.empty() ? "image" : path.string(), scene.image.width, scene.image.height, needed / 1e9,
      kAllowed.bytes / 1e9, kAllowed.source);
}

}  // namespace geodesic::internal
