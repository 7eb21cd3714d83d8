#include "geodesic/render/sampling/center_pass.h"

#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

/// Stores `value(i)` in the tile's pixel number `first` + i, for each i below `count`.
template <class Value>
void fill_run(Channel& channel, const Tile& tile, std::size_t first, std::size_t count, const Value& value) {
  for (std::size_t done = 0; done < count;) {
    const auto [row, column] = std::div(static_cast<int>(first + done), tile.width);
    const int length = std::min(tile.width - column, static_cast<int>(count - done));
    fill_tile(channel, {tile.left + column, tile.top + row, length, 1},
              [&](std::size_t i) { return value(done + i); });
    done += static_cast<std::size_t>(length);
  }
}

}  // namespace

std::vector<NamedChannel> trace_centers(const Brightness& brightness, const Frame& frame,
                                        const std::vector<std::string>& groups, Channel* grey, Stage stage) {
  const std::vector<RayColumn> columns = columns_in(groups);
  const RayOutputs wanted = needs_of(columns);
  std::vector<NamedChannel> channels;
  channels.reserve(columns.size());
  for (const RayColumn& column : columns) {
    channels.push_back({std::string(column.channel), Channel(frame.width, frame.height)});
  }
  if (channels.empty() && grey == nullptr) return channels;

  const Image picture = grey == nullptr ? Image() : grey_image(frame.width, frame.height, *grey);
  for_each_tile(frame, stage, [&](const Tile& tile) {
    std::array<Sample, kBatchSize> samples;
    std::array<RayRecord, kBatchSize> records;
    RayBatch::Column values;
    brightness.tracer.trace(
        pixel_centers(frame, tile), wanted, [&](std::size_t first, const TracedBatch& batch) {
          if (grey != nullptr) {
            brightness.read(batch, samples);
            fill_run(*grey, tile, first, batch.count, [&](std::size_t i) { return samples[i].value; });
          }
          if (!columns.empty()) read_records(batch, wanted, records);
          for (std::size_t c = 0; c < columns.size(); ++c) {
            columns[c].read(std::span(records).first(batch.count), values.data());
            fill_run(channels[c].pixels, tile, first, batch.count, [&](std::size_t i) { return values[i]; });
          }
        });
    if (grey != nullptr) stage.finish_tile(picture, tile);
  });
  return channels;
}

}  // namespace geodesic::internal
