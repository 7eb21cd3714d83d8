#include "geodesic/jobs/banner/image_tables.h"

#include "geodesic/jobs/banner/packed_numbers.h"
#include "geodesic/render/lens/chart.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kNodesInMeshRing = InverseMap::kColumns + 1;

template <class Item, class ValueOf>
auto column_of(const std::vector<Item>& items, const ValueOf& value_of) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<ValueOf, const Item&>>> values(items.size());
  std::ranges::transform(items, values.begin(), value_of);
  return values;
}

/// Returns how far each node lies outside the images of the lower orders, as a fraction of its distance from
/// the chart's centre. The meshes of all orders have the same spokes.
std::vector<double> clearances(std::span<const OrderImage> nearer, const LensMesh& mesh) {
  std::vector<double> least(mesh.places.size(), 1);
  for (std::size_t node = 0; node < least.size(); ++node) {
    const double distance = length(mesh.places[node]);
    for (const OrderImage& image : nearer) {
      const double inner = length(image.map.mesh().place(node % kNodesInMeshRing, 0));
      const double outer = length(image.map.mesh().place(node % kNodesInMeshRing, InverseMap::kRings));
      least[node] = std::min(least[node], std::max(inner - distance, distance - outer) / distance);
    }
  }
  return least;
}

Json arc_table(const Arc& arc, const PlateLayout& layout) {
  const auto dots_per_length = [&](const Arc::Spoke& spoke) { return arc.dots_per_length(spoke); };
  return {{"angle", packed_linearly(column_of(arc.spokes(), &Arc::Spoke::angle), 1e-7)},
          {"dotsPerLength",
           packed_logarithmically(column_of(arc.spokes(), dots_per_length), 1e-3 / layout.dot_diameter)}};
}

Json node_tables(const OrderImage& image, const PlateLayout& layout, bool has_spots) {
  const std::vector<InverseMap::ImagePoint>& nodes = image.map.nodes();
  const std::vector<Point> places = column_of(nodes, &InverseMap::ImagePoint::place);
  const auto terms = [&](double DensityTerms::*term) { return column_of(image.density_terms, term); };
  Json tables = {{"x", packed_coordinates(places, &Point::x, layout.frame)},
                 {"y", packed_coordinates(places, &Point::y, layout.frame)},
                 {"phase", packed_linearly(image.map.phases(), 5e-7)},
                 {"flux", packed_logarithmically(terms(&DensityTerms::flux), 1e-3 * layout.style.saturation)},
                 {"dotsPerParcel", packed_logarithmically(terms(&DensityTerms::dots_per_parcel), 1e-3)},
                 {"lostNodes", Json::array()}};
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!nodes[node].is_found) tables["lostNodes"].push_back(node);
  }
  if (layout.style.even_parcels)
    tables["widthPerRadius"] = packed_logarithmically(image.width_per_radius, 1e-2 * layout.spacing);
  if (layout.style.doppler_fade)
    tables["doppler"] = packed_linearly(column_of(nodes, &InverseMap::ImagePoint::doppler), 1e-3);
  if (has_spots) {
    tables["spotGain"] = packed_logarithmically(terms(&DensityTerms::spot_gain), 1e-2);
    tables["lag"] = packed_linearly(terms(&DensityTerms::lag), 1e-3);
  }
  return tables;
}

}  // namespace

Json packed_coordinates(std::span<const Point> places, double Point::*coordinate, const Frame& frame) {
  // A pinhole camera sends the points behind it far away.
  const double reach = 1e3 * frame.extent.x + length(frame.center);
  std::vector<double> values(places.size());
  std::ranges::transform(places, values.begin(),
                         [&](const Point& place) { return std::clamp(place.*coordinate, -reach, reach); });
  return packed_linearly(values, 5e-7 * frame.extent.x);
}

Json image_tables(const PlateLayout& layout, const Tracer& tracer, const FixedParts& fixed) {
  Json images = Json::array();
  for (std::size_t order = 0; order < fixed.images.size(); ++order) {
    const OrderImage& image = fixed.images[order];
    Json tables = node_tables(image, layout, !tracer.world().disk->spots().empty());
    if (order > 0 && tracer.world().annulus().opaque)
      tables["clearance"] = packed_linearly(clearances({fixed.images.data(), order}, image.map.mesh()), 2e-5);
    if (has_moving_arcs(layout.style) && !fixed.arcs[order].spokes().empty())
      tables["arc"] = arc_table(fixed.arcs[order], layout);
    images.push_back(std::move(tables));
  }
  return images;
}

// Each spoke of the chart is bisected between a captured ray and one that escapes.
std::vector<Point> shadow_outline(const Tracer& tracer) {
  constexpr std::size_t kSpokes = 256;
  const Camera& camera = tracer.world().camera;
  const Tracer chart = tracer.with_view(chart_of(camera), {});
  std::vector<double> inside(kSpokes + 1, 0);
  std::vector<Point> points(inside.size());
  double step = camera->is_at_infinity() ? 8 : kPi;
  for (int halving = 0; halving < 48; ++halving) {
    step /= 2;
    for (std::size_t i = 0; i < points.size(); ++i)
      points[i] = polar(inside[i] + step, 2 * kPi * static_cast<double>(i % kSpokes) / kSpokes);
    chart.trace(points, {}, [&](std::size_t first, const TracedBatch& batch) {
      for (std::size_t ray = 0; ray < batch.count; ++ray)
        inside[first + ray] += batch.ends.fate_of(ray) == Fate::sky ? 0 : step;
    });
  }
  for (Point& point : points) point = camera->point_of(view_of(tracer, point));
  return points;
}

}  // namespace geodesic::internal
