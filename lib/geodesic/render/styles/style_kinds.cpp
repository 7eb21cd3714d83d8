#include "geodesic/render/styles/inner_scene.h"
#include "geodesic/render/styles/style.h"

namespace geodesic::internal {

const std::vector<StyleKind::Entry>& StyleKind::kinds() {
  // Each kind has one line, and the first is the default.
  // clang-format off
  static const std::vector<Entry> kKinds = {
      GEODESIC_KIND(PlateStyle),
      GEODESIC_KIND(FluxStyle),
      GEODESIC_KIND(ColorStyle),
      GEODESIC_KIND(TableStyle),
      GEODESIC_KIND(InverseMapStyle),
      GEODESIC_KIND(FigureStyle),
  };
  // clang-format on
  return kKinds;
}

std::vector<InnerScene> StyleKind::inner_scenes(const SceneSettings& /*scene*/,
                                                const SceneEditor& /*editor*/) const {
  return {};
}

}  // namespace geodesic::internal
