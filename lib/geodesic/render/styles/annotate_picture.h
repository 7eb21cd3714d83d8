#pragma once

#include "geodesic/render/styles/rendering.h"

namespace geodesic::internal {

/// Draws the scene's annotations on a camera's picture. The picture becomes what its display showed, so that
/// they keep their colours at any exposure. This also makes the page that SVG and PDF files hold.
void annotate_picture(const RenderContext& context, Rendering& result);

}  // namespace geodesic::internal
