#include "geodesic/render/styles/figure/panel_annotations.h"

#include "geodesic/render/annotations/annotation_painter.h"
#include "geodesic/render/annotations/label_targets.h"
#include "geodesic/render/lens/chart.h"

namespace geodesic::internal {
namespace {

/// Finds targets in a panel that does not show the sky. Points of the disk lie in views from the side and the
/// top.
struct DiagramTargets {
  const World& world;
  const PanelContent& content;

  std::optional<Point> operator()(const LabelBase& /*on the sky*/) const { return std::nullopt; }
  std::optional<Point> operator()(const PointLabel& label) const {
    return Point{label.position[0], label.position[1]};
  }
  std::optional<Point> operator()(const DiskLabel& label) const {
    const std::optional<Point> point = disk_point_of(label, world);
    if (!point || content.is_plot()) return std::nullopt;
    const Point from_top = polar(point->x, point->y - world.camera->azimuth * kPi / 180);
    return content.axis_kind == AxisKind::top ? from_top : polar(from_top.x, -content.side_turn * kPi / 180);
  }
};

}  // namespace

void annotate_panel(Drawing& page, const PanelJob& job, const PanelContent& content, const Box& box,
                    std::vector<Box> reserved, const FigureStyle& style, const FigureRun& run) {
  if (!job.annotations.exists()) return;
  AnnotatedArea area = {box,
                        style.font().em,
                        content.dark ? kWhite : kBlack,
                        content.dark ? kBlack : kWhite,
                        {},
                        box.center(),
                        {},
                        std::move(reserved)};
  const double scale = abs(content.on_page({1, 1}, box).x - content.on_page({0, 1}, box).x);
  if (content.axis_kind == AxisKind::sky) {
    // Only a raster shows the disk. Curves are drawn whole, so nothing hides their points.
    World world = job.world;
    if (items_of<const Raster>(content).empty()) world.disk->make_see_through();
    TargetFinder finder(world, InverseMap::kHighestOrder, run.isa, run.counts);
    area.targets = finder.find(job.annotations.labels, run.warnings);
  } else {
    for (const Label& label : job.annotations.labels)
      area.targets.push_back(std::visit(DiagramTargets{job.world, content}, label));
  }
  for (std::optional<Point>& target : area.targets) {
    if (target) target = content.on_page(*target, box);
  }
  if (!content.is_plot()) {
    area.hole = content.on_page({}, box);
    if (const auto length = length_of_m_on_plane(job.world.camera)) area.length_of_m = *length * scale;
  }
  Annotations drawn = draw_annotations(job.annotations, job.world, area);
  std::ranges::move(drawn.shapes, std::back_inserter(page.annotations));
  std::ranges::move(drawn.warnings, std::back_inserter(run.warnings));
}

}  // namespace geodesic::internal
