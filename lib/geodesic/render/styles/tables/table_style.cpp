// To find a ray's radius after it has swept a given angle, the ray is traced to its crossing of a transparent
// plane that is tilted to that angle.
#include "geodesic/render/styles/tables/table_style.h"

#include <fmt/core.h>

#include <cassert>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/render/camera/distant_camera.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {
namespace {

constexpr double kCaptured = -1;
constexpr double kHorizonU = 0.5;

/// How often a ray crosses the plane, and where it makes the crossing that was asked for.
struct Crossing {
  int count = 0;
  double u = -1;  ///< The value of 1/r at that crossing, or −1 if the ray does not get there.
};

/// Traces rays that cross a plane after sweeping `degrees` (0 to 180), and again after every half turn.
class TiltedPlane {
 public:
  TiltedPlane(const Tracer& tracer, double degrees)
      : side_(degrees <= 90 ? -1 : 1),
        tracer_(tracer.with_view(camera_at(abs(degrees - 90)), {2, 1e30, false})) {}

  template <class Value>
  void fill_row(std::span<const double> impacts, int order, RayOutputs wanted, std::span<float> row,
                const Value& value) const {
    assert(row.size() >= impacts.size());
    std::vector<Point> points(impacts.size());
    std::ranges::transform(impacts, points.begin(), [&](double b) { return Point{0, side_ * b}; });
    tracer_.trace(points, wanted, [&](std::size_t first, const TracedBatch& batch) {
      std::array<Crossing, kBatchSize> crossings;
      for (std::size_t hit = 0; hit < batch.hits.count; ++hit) {
        Crossing& crossing = crossings[batch.hits.ray[hit]];
        ++crossing.count;
        if (batch.hits.order[hit] == order) crossing.u = 1 / batch.hits.radius[hit];
      }
      for (std::size_t ray = 0; ray < batch.count; ++ray) {
        const bool failed = batch.ends.fate_of(ray) == Fate::failed;
        row[first + ray] = failed ? NAN : static_cast<float>(value(batch.ends, ray, crossings[ray]));
      }
    });
  }

 private:
  static DistantCamera camera_at(double inclination) {
    DistantCamera camera;
    camera.inclination = inclination;
    return camera;
  }

  double side_;
  Tracer tracer_;
};

/// Returns the deflection in radians. Seen face-on, a ray that crosses the plane n times has swept an angle
/// within π/2 of nπ, which gives the number of whole turns.
double deflection(const RayEnds& ends, std::size_t ray, Crossing crossing) {
  if (ends.fate_of(ray) != Fate::sky) return kCaptured;
  const double parity = crossing.count % 2 == 0 ? 1 : -1;
  return (crossing.count - 1) * kPi + atan2(parity * ends.sky_x[ray], parity * ends.sky_z[ray]);
}

double inverse_radius(const RayEnds& ends, std::size_t ray, Crossing crossing) {
  if (crossing.u >= 0) return crossing.u;
  return ends.fate_of(ray) == Fate::sky ? 0 : kHorizonU;
}

Image render_table(const TableStyle& style, const Tracer& tracer, const ImageSettings& settings,
                   Stage stage) {
  std::vector<double> impacts(static_cast<std::size_t>(settings.width));
  for (std::size_t i = 0; i < impacts.size(); ++i)
    impacts[i] = style.b_at((static_cast<double>(i) + 0.5) / settings.width);
  if (style.quantity == TableStyle::Quantity::deflection) {
    Channel row = Channel::uniform(settings.width, 0);
    TiltedPlane(tracer, 90).fill_row(impacts, 0, {.sky_direction = true}, row.row(0), deflection);
    return grey_image(settings.width, settings.height, row);
  }
  Channel table(settings.width, settings.height);
  const auto rows = static_cast<std::size_t>(settings.height);
  parallel_for(rows, [&](std::size_t row) {
    const double degrees = style.max_angle * (static_cast<double>(row) + 0.5) / settings.height;
    const double half_turns = std::ceil(degrees / 180) - 1;
    TiltedPlane(tracer, degrees - 180 * half_turns)
        .fill_row(impacts, static_cast<int>(half_turns), {}, table.row(static_cast<int>(row)),
                  inverse_radius);
    stage.finish_one_of(rows);
  });
  return grey_image(settings.width, settings.height, table);
}

}  // namespace

FieldTable TableStyle::fields() {
  FieldTable table = {
      choice_field("quantity", quantity,
                   {{Quantity::deflection, "deflection"}, {Quantity::inverse_radius, "inverse_radius"}},
                   {.help = "deflection is in radians, the same in every row, and −1 for a captured ray. "
                            "inverse_radius is 1/r after the ray has swept the row's angle: 0 once it has "
                            "escaped, and 0.5 once it is captured."}),
      field("min_b", min_b,
            {.unit = "M", .range = {0, 1e9}, .help = "The impact parameter at the left edge."}),
      field("max_b", max_b,
            {.unit = "M", .range = {0, 1e9}, .help = "The impact parameter at the right edge."}),
      choice_field(
          "spacing", spacing, {{Spacing::linear, "linear"}, {Spacing::log, "log"}},
          {.help = "How the columns are spaced. log is even in ln(b − √27), to resolve the photon ring."}),
      field(
          "max_angle", max_angle,
          {.unit = "degrees",
           .range = {1e-6, 1800},
           .help = "The angle that rays have swept from infinity at the bottom edge. At the top it is 0."})};
  return with_unused_keys(
      std::move(table),
      {{quantity == Quantity::deflection, "a deflection is the same in every row", {"max_angle"}}});
}

double TableStyle::b_at(double position) const {
  if (spacing == Spacing::linear) return min_b + position * (max_b - min_b);
  return kCriticalB + exp((1 - position) * log(min_b - kCriticalB) + position * log(max_b - kCriticalB));
}

std::optional<Conflict> TableStyle::conflict(const SceneSettings& scene) const {
  if (scene.world.black_hole.spin != 0 || !scene.world.solver->info().is_exact)
    return Conflict{"style.type", "a table needs spin 0 and the reference solver"};
  if (!scene.image.channels.empty()) return Conflict{"image.channels", "a table has no data channels"};
  if (max_b <= min_b) return Conflict{"style.max_b", fmt::format("{} is not beyond min_b, {}", max_b, min_b)};
  if (spacing == Spacing::linear || min_b > kCriticalB + 1e-12) return std::nullopt;
  return Conflict{"style.spacing", fmt::format("log needs a min_b above √27, {:.10g}", kCriticalB)};
}

std::vector<UnusedKeys> TableStyle::unused_keys(const SceneSettings& /*scene*/) const {
  return {{true, "a table uses neither camera nor disk", {"camera", "disk"}}};
}

void TableStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  result.image = render_table(*this, context.tracer_of(result.scene.world), result.scene.image, stage);
}

GEODESIC_DEFINE_KIND(TableStyle)

}  // namespace geodesic::internal
