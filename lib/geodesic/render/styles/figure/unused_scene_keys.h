// Says which keys of their scenes the parts of a figure do not read.
#pragma once

#include "geodesic/render/styles/figure/panel_scenes.h"

namespace geodesic::internal {

UnusedKeys scene_keys_unused_by(const LayerScene& layer);

/// A panel reads its own scene only to draw its axes.
UnusedKeys scene_keys_unused_by(const PanelScene& panel, const FigureStyle& style);

}  // namespace geodesic::internal
