#include "geodesic/render/styles/tables/inverse_map_style.h"

#include <fmt/core.h>

#include "geodesic/base/core/choice.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/render/lens/inverse_map.h"
#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {
namespace {

constexpr std::array<const char*, 6> kQuantities = {"x", "y", "jacobian", "delay", "shift", "visible"};

/// Fills the table's row for one radius. Where a point of the disk has several images, the largest is kept.
void fill_row(const InverseMap& map, const Tracer& tracer, double radius, int row, int width,
              std::span<NamedChannel> channels) {
  std::vector<InverseMap::Guess> guesses;
  std::vector<std::size_t> columns;
  for (int column = 0; column < width; ++column) {
    map.each_image(radius, kPi * ((2 * column + 1.0) / width - 1), [&](const InverseMap::Guess& guess) {
      guesses.push_back(guess);
      columns.push_back(static_cast<std::size_t>(column));
    });
  }
  std::vector<InverseMap::ImagePoint> best(static_cast<std::size_t>(width));
  for (std::size_t i = 0; const InverseMap::ImagePoint& seen : map.find(tracer, guesses)) {
    InverseMap::ImagePoint& kept = best[columns[i++]];
    if (seen.area > kept.area) kept = seen;
  }
  for (int column = 0; const InverseMap::ImagePoint& seen : best) {
    const std::array values = {seen.place.x, seen.place.y, seen.area / radius,
                               seen.delay,   seen.shift,   seen.is_found && !seen.is_hidden ? 1.0 : 0.0};
    for (std::size_t c = 0; c < values.size(); ++c) channels[c].pixels.set(column, row, values[c]);
    ++column;
  }
}

Image render_inverse_map(const InverseMapStyle& style, const Tracer& tracer, const ImageSettings& settings,
                         Stage stage) {
  const Annulus disk = tracer.world().annulus();
  const auto rows = static_cast<std::size_t>(settings.height);
  std::vector<NamedChannel> channels;
  for (int order = 0; order <= style.max_order; ++order) {
    const InverseMap map(tracer, order, nullptr, false);
    for (const char* name : kQuantities)
      channels.push_back({fmt::format("order{}.{}", order, name), Channel(settings.width, settings.height)});
    parallel_for(rows, [&](std::size_t row) {
      const double share = (static_cast<double>(row) + 0.5) / settings.height;
      const double radius = style.spacing == Spacing::log
                                ? exp(linear_mix(log(disk.inner_radius), log(disk.outer_radius), share))
                                : linear_mix(disk.inner_radius, disk.outer_radius, share);
      fill_row(map, tracer, radius, static_cast<int>(row), settings.width,
               std::span(channels).last(kQuantities.size()));
      stage.part(1.0 / (style.max_order + 1)).finish_one_of(rows);
    });
  }
  Image image = grey_image(settings.width, settings.height, channels[0].pixels);
  for (const std::size_t c : {1U, 2U}) image.channels[c].pixels = channels[c].pixels;
  image.channels.insert(image.channels.end(), channels.begin(), channels.end());
  return image;
}

}  // namespace

FieldTable InverseMapStyle::fields() {
  return {field("max_order", max_order,
                {.range = {0, InverseMap::kHighestOrder}, .help = "The highest image order in the table."}),
          choice_field("spacing", spacing, {{Spacing::log, "log"}, {Spacing::linear, "linear"}},
                       {.help = "How the radii of the rows are spaced."})};
}

std::optional<Conflict> InverseMapStyle::conflict(const SceneSettings& scene) const {
  if (!scene.world.disk->info().has_surface || !scene.world.solver->info().is_exact)
    return Conflict{"style.type", "an inverse map needs a thin disk and the reference solver"};
  if (!scene.image.channels.empty()) return Conflict{"image.channels", "a table has no data channels"};
  return std::nullopt;
}

std::vector<UnusedKeys> InverseMapStyle::unused_keys(const SceneSettings& /*scene*/) const {
  return {{true, "an inverse map holds places, and no light", {"disk.order_gains", "disk.hot_spots"}}};
}

void InverseMapStyle::render(const RenderContext& context, Stage stage, Rendering& result) const {
  result.image = render_inverse_map(*this, context.tracer_of(result.scene.world), result.scene.image, stage);
}

GEODESIC_DEFINE_KIND(InverseMapStyle)

}  // namespace geodesic::internal
