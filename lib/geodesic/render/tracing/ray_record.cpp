#include "geodesic/render/tracing/ray_record.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

namespace geodesic::internal {
namespace {

constexpr RayOutputs kSky = {.sky_direction = true};

template <auto kMember>
void read_member(std::span<const RayRecord> records, double* values) {
  for (const RayRecord& record : records) *values++ = record.*kMember;
}

void read_fate(std::span<const RayRecord> records, double* values) {
  for (const RayRecord& record : records) *values++ = static_cast<int>(record.fate);
}

template <std::size_t kAxis>
void read_sky(std::span<const RayRecord> records, double* values) {
  for (const RayRecord& record : records) *values++ = record.sky[kAxis];
}

constexpr std::array<RayColumn, 10> kColumns = {{
    {"fate", "fate", "fate.Y", true, true, {}, read_fate},
    {"order", "order", "order.Y", true, false, {}, read_member<&RayRecord::order>},
    {"radius", "radius", "radius.Y", true, false, {}, read_member<&RayRecord::radius>},
    {"azimuth", "azimuth", "azimuth.Y", true, false, {.azimuth = true}, read_member<&RayRecord::azimuth>},
    {"shift", "shift", "shift.Y", true, true, {}, read_member<&RayRecord::shift>},
    {"flux", "flux", "flux.Y", true, false, {}, read_member<&RayRecord::flux>},
    {"delay", "delay", "delay.Y", true, false, {.delay = true}, read_member<&RayRecord::delay>},
    {"sky_x", "sky", "sky.X", false, true, kSky, read_sky<0>},
    {"sky_y", "sky", "sky.Y", false, true, kSky, read_sky<1>},
    {"sky_z", "sky", "sky.Z", false, true, kSky, read_sky<2>},
}};

RayRecord record_of_end(const RayEnds& ends, std::size_t ray, RayOutputs wanted) {
  const Fate fate = ends.fate_of(ray);
  const Vec3 sky = fate == Fate::sky && wanted.sky_direction ? ends.sky(ray) : Vec3();
  return {.fate = fate, .shift = fate == Fate::sky ? 1 / ends.energy[ray] : 0, .sky = {sky.x, sky.y, sky.z}};
}

RayRecord record_of_hit(const Hits& hits, std::size_t row, RayOutputs wanted, double length_scale) {
  return {.fate = Fate::disk,
          .order = hits.order[row],
          .radius = length_scale * hits.radius[row],
          .azimuth = wanted.azimuth ? hits.azimuth[row] : 0,
          .shift = hits.shift[row],
          .flux = hits.flux[row],
          .delay = wanted.delay ? length_scale * hits.delay[row] : 0};
}

}  // namespace

std::span<const RayColumn> ray_columns() { return kColumns; }

std::vector<std::string> channel_groups() {
  std::vector<std::string> groups;
  for (const RayColumn& column : kColumns) {
    if (groups.empty() || groups.back() != column.group) groups.emplace_back(column.group);
  }
  return groups;
}

std::vector<RayColumn> columns_in(const std::vector<std::string>& groups) {
  std::vector<RayColumn> columns;
  for (const RayColumn& column : ray_columns()) {
    if (std::ranges::find(groups, column.group) != groups.end()) columns.push_back(column);
  }
  return columns;
}

RayOutputs needs_of(const std::vector<RayColumn>& columns) {
  RayOutputs wanted;
  for (const RayColumn& column : columns) {
    wanted.azimuth |= column.needs.azimuth;
    wanted.delay |= column.needs.delay;
    wanted.sky_direction |= column.needs.sky_direction;
  }
  return wanted;
}

[[gnu::flatten]] void read_records(const TracedBatch& batch, RayOutputs wanted,
                                   std::span<RayRecord> records) {
  assert(records.size() >= batch.count);
  for (std::size_t ray = 0; ray < batch.count; ++ray) records[ray] = record_of_end(batch.ends, ray, wanted);
  const double length_scale = 1 / batch.length_unit;
  for (std::size_t row = batch.hits.count; row-- > 0;) {
    const std::size_t ray = batch.hits.ray[row];
    if (batch.ends.fate_of(ray) != Fate::failed)
      records[ray] = record_of_hit(batch.hits, row, wanted, length_scale);
  }
}

std::vector<RayRecord> trace_records(const Tracer& tracer, std::span<const Point> points) {
  std::vector<RayRecord> records(points.size());
  tracer.trace_in_parallel(points, kAllRayOutputs, [&](std::size_t first, const TracedBatch& batch) {
    read_records(batch, kAllRayOutputs, std::span(records).subspan(first));
  });
  return records;
}

const RayColumn* column_named(std::string_view name) {
  const auto found = std::ranges::find(ray_columns(), name, &RayColumn::name);
  return found == ray_columns().end() ? nullptr : &*found;
}

std::string failed_rays_message(std::uint64_t failed, std::uint64_t traced) {
  return fmt::format("{} of {} rays failed; raise solver.max_steps", failed, traced);
}

}  // namespace geodesic::internal
