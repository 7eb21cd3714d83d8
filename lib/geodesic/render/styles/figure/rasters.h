// Renders the raster layers of a figure: a data channel in false colour, or a picture in another style.
#pragma once

#include "geodesic/render/styles/figure/content.h"

namespace geodesic::internal {

struct LayerCanvas;

/// Adds an empty raster, since its size depends on the layout.
void add_layer(const RasterLayer& layer, LayerCanvas& canvas);

/// Traces a raster of the panel at its dpi, to fill `box` on the page. For a picture this completes the
/// bitmap. For a channel it stores the values and their range, and `color_raster` must follow.
void trace_raster(Raster& raster, PanelContent& panel, const Box& box, const FigureRun& run);

/// Fills the bitmap by applying the colour map to the channel's values.
void color_raster(Raster& raster, const ColorScale& scale);

/// Returns the bitmap of a colour bar, with the lowest value at the bottom.
Bitmap color_ramp(const Colormap& colormap, const Box& box);

}  // namespace geodesic::internal
