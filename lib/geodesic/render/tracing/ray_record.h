// The results of a single ray, and the table of columns by which `trace` prints them and data channels store
// them.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

/// Where one ray ended, and what it found there. For a see-through disk it describes the first hit. The
/// radius and the delay are in the scene's unit of length.
struct RayRecord {
  Fate fate = Fate::failed;
  int order = -1;
  double radius = 0;
  double azimuth = 0;
  double shift = 0;
  double flux = 0;
  double delay = 0;
  std::array<double, 3> sky = {0, 0, 0};
};

inline constexpr RayOutputs kAllRayOutputs = {.azimuth = true, .delay = true, .sky_direction = true};

/// One quantity of a RayRecord, with its names and how to read it.
struct RayColumn {
  std::string_view name;     ///< Its name in the header that `trace` prints.
  std::string_view group;    ///< The word in `image.channels` that selects it.
  std::string_view channel;  ///< Its channel name in an EXR file.
  bool for_disk, for_sky;    ///< Whether it applies to rays that end on the disk, and on the sky.
  RayOutputs needs;
  /// Writes the column's value for each record.
  void (*read)(std::span<const RayRecord> records, double* values);

  double value(const RayRecord& record) const {
    double result = 0;
    read({&record, 1}, &result);
    return result;
  }
};

/// Returns all the columns, of which `fate` is the first.
std::span<const RayColumn> ray_columns();

/// The names that `image.channels` takes.
std::vector<std::string> channel_groups();

/// The columns of those groups, in their fixed order.
std::vector<RayColumn> columns_in(const std::vector<std::string>& groups);
RayOutputs needs_of(const std::vector<RayColumn>& columns);

/// Fills the first `batch.count` records. What was not `wanted` stays 0.
void read_records(const TracedBatch& batch, RayOutputs wanted, std::span<RayRecord> records);

/// Traces each point's ray with all outputs, on all threads.
std::vector<RayRecord> trace_records(const Tracer& tracer, std::span<const Point> points);

/// Returns the column with that name, or null if there is none.
const RayColumn* column_named(std::string_view name);

std::string failed_rays_message(std::uint64_t failed, std::uint64_t traced);

}  // namespace geodesic::internal
