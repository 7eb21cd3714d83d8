#include "geodesic/verify/compare/traced_reference.h"

#include "geodesic/render/sampling/center_pass.h"
#include "geodesic/render/tracing/ray_record.h"

namespace geodesic::internal {
namespace {

/// A shader may start its rays as near to the hole as this, in M, and so miss a crossing of the disk's plane
/// that is farther out.
constexpr double kNearestStart = 50;

/// Traces points that are given in pixels.
class PixelTracer {
 public:
  PixelTracer(const SceneSettings& scene, const ImagePair& pair, Isa isa)
      : tracer_(scene.world, isa, counts_), frame_(frame_of(scene.world, pair.size.width, pair.size.height)) {
    for (const ChannelPair& channel : pair.channels) {
      columns_.push_back(column_named(channel.name));
      if (columns_.back() == nullptr) continue;
      wanted_.azimuth |= columns_.back()->needs.azimuth;
      wanted_.delay |= columns_.back()->needs.delay;
      wanted_.sky_direction |= columns_.back()->needs.sky_direction;
    }
    columns_.push_back(column_named("fate"));
  }

  const Frame& frame() const { return frame_; }

  std::vector<std::vector<float>> values_at(std::span<const Point> pixels) const {
    std::vector<Point> points(pixels.size());
    std::ranges::transform(pixels, points.begin(), [&](Point p) { return frame_.at(p.x, p.y); });
    std::vector<RayRecord> records(points.size());
    tracer_.trace_in_parallel(points, wanted_, [&](std::size_t first, const TracedBatch& batch) {
      read_records(batch, wanted_, std::span(records).subspan(first));
    });
    std::vector<std::vector<float>> values(columns_.size());
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      if (columns_[c] == nullptr) continue;
      values[c].resize(records.size());
      std::ranges::transform(records, values[c].begin(), [&](const RayRecord& record) {
        return static_cast<float>(columns_[c]->value(record));
      });
    }
    return values;
  }

  void trace_row(int row, Channel& order, Channel& fate, Channel& reversed_shift) const {
    std::array<RayRecord, kBatchSize> records;
    const std::vector<Point> points = pixel_centers(frame_, {0, row, frame_.width, 1});
    tracer_.trace(points, {}, [&](std::size_t first, const TracedBatch& batch) {
      read_records(batch, {}, records);
      for (std::size_t ray = 0; ray < batch.count; ++ray) {
        const auto column = static_cast<int>(first + ray);
        order.set(column, row, records[ray].order);
        fate.set(column, row, static_cast<int>(records[ray].fate));
        reversed_shift.set(column, row, shift_ratio(records[ray], batch.ends, ray));
      }
    });
  }

 private:
  /// Returns the factor by which the ray's frequency shift would change if its angular momentum had the
  /// opposite sign. It leaves out gas inside the ISCO, which has no flux.
  double shift_ratio(const RayRecord& record, const RayEnds& ends, std::size_t ray) const {
    const double radius = record.radius * tracer_.world().units.length_in_m();
    if (record.fate != Fate::disk || radius < isco_) return 1;
    const auto shift = [&](double momentum) {
      return orbit_frequency_shift(tracer_.world().black_hole.spin, std::sqrt(radius), ends.energy[ray],
                                   momentum);
    };
    return shift(-ends.angular_momentum[ray]) / shift(ends.angular_momentum[ray]);
  }

  RayCounts counts_;
  Tracer tracer_;
  Frame frame_;
  std::vector<const RayColumn*> columns_;
  RayOutputs wanted_;
  double isco_ = isco_radius(tracer_.world().black_hole.spin);
};

/// Returns a test of whether a pixel's ray crosses the equatorial plane beyond kNearestStart on its way in.
/// Far out, a distant camera's ray is straight, and crosses at a distance of −y·tan i before the hole, for
/// the inclination i.
std::function<bool(int, int)> far_crossing_test(const Camera& camera, const Frame& frame) {
  const bool is_distant = camera->is_at_infinity() && camera->tilt() == 0;
  return [is_distant, frame, tilt = sincos_degrees(camera->inclination)](int column, int row) {
    const double y = frame.pixel_center(column, row).y;
    return is_distant && y * tilt.cos <= 0 && std::abs(y) * tilt.sin >= kNearestStart * std::abs(tilt.cos);
  };
}

}  // namespace

SceneReference trace_scene_reference(const SceneSettings& scene, const ImagePair& pair, const Run& run) {
  const auto tracer = std::make_shared<PixelTracer>(scene, pair, run.isa);
  const auto [width, height] = pair.size;
  Channel order(width, height);
  Channel fate(width, height);
  Channel reversed_shift(width, height);
  parallel_for(static_cast<std::size_t>(height), [&](std::size_t row) {
    tracer->trace_row(static_cast<int>(row), order, fate, reversed_shift);
  });
  SceneReference reference = {
      regions_of(pair.size, order, fate), reversed_shift, {}, tracer->frame().in_pixels({0, 0}), {}};
  reference.crosses_far_out = far_crossing_test(scene.world.camera, tracer->frame());
  reference.values_at = [tracer](std::span<const Point> pixels) { return tracer->values_at(pixels); };
  return reference;
}

}  // namespace geodesic::internal
