// The `style` section of a scene. A style turns the rays of a world into a picture.
#pragma once

#include <limits>

#include "geodesic/base/color/srgb.h"
#include "geodesic/base/core/conflict.h"
#include "geodesic/base/core/kind.h"
#include "geodesic/base/core/progress.h"
#include "geodesic/base/core/unused_keys.h"
#include "geodesic/base/files/asset.h"
#include "geodesic/base/image/display.h"

namespace geodesic::internal {

struct InnerScene;
struct PlateStyle;
struct Rendering;
struct RenderContext;
struct SceneEditor;
struct SceneSettings;

/// What a style shows and gives. The scene's checks and the writers of files read this.
struct StyleInfo {
  /// Whether the picture is what the camera sees. Only then can it have motion blur or the faces of a cube.
  bool is_camera_view = false;
  /// Whether it shows the disk's observed flux, which FITS files and halftones can hold.
  bool shows_flux = false;
  bool shows_sky = false;
  /// Whether it applies the section `finish`, with its captions.
  bool has_post_processing = false;
  bool shows_systems = false;
  /// Whether it can show a disk whose brightness is a specific intensity.
  bool shows_specific_intensity = false;
  /// Whether it can show a polarised medium, in false colour and from any camera.
  bool shows_false_color = false;
  /// Whether it draws dots, which vector files and tables can hold.
  bool draws_dots = false;
  /// Whether it is a page of shapes, which vector files can hold and which cannot be rendered in parts.
  bool is_page = false;
  /// Whether the picture has an alpha channel that is not all 1.
  bool is_transparent = false;
  /// Whether the white of its display is relative to the metered brightness of the scene.
  bool meters_exposure = false;
  /// Images of the disk beyond this order are not drawn.
  int highest_order = std::numeric_limits<int>::max();
};

/// How a halftone reads a style's picture.
struct HalftoneTones {
  Display display;  ///< Turns the picture's values into brightness from 0 to 1.
  Srgb ink = {1, 1, 1};
  std::optional<Srgb> ground = Srgb{0, 0, 0};  ///< There is none if it is transparent.
};

/// An estimate of the memory that rendering takes.
struct MemoryUse {
  double channels = 1;                ///< Floats for each pixel, apart from the data channels.
  double other_bytes = 0;             ///< What does not grow with the number of pixels.
  std::optional<double> pixels = {};  ///< Their number, if it is not that of the camera's frame.
};

class StyleKind : public Kind<StyleKind> {
 public:
  static const std::vector<Entry>& kinds();

  virtual StyleInfo info() const = 0;
  /// The settings of the dots that a web banner would draw, or null if the style has none.
  virtual const PlateStyle* plate() const { return nullptr; }
  /// Gives up detail that a draft with this many pixels on its longer side could not show, to save time.
  virtual void simplify_for_draft(int /*longer_side*/) {}

  // The scene reader calls these. In each, `scene` is the scene whose style this is.

  /// The files that the style needs, with keys that count from the top of the scene.
  virtual std::vector<AssetUse> assets(SceneSettings& /*scene*/) { return {}; }
  virtual std::optional<Conflict> conflict(const SceneSettings& /*scene*/) const { return std::nullopt; }
  /// Checks any scenes that the style derives from its own.
  virtual std::optional<Conflict> nested_conflict(const SceneSettings& /*scene*/,
                                                  const SceneEditor& /*editor*/) const {
    return std::nullopt;
  }

  /// The scenes that the style derives from its own, and shows in its place.
  virtual std::vector<InnerScene> inner_scenes(const SceneSettings& scene, const SceneEditor& editor) const;
  /// The keys that this style leaves without effect, beyond what follows from its `info`. They count from the
  /// top of the scene.
  virtual std::vector<UnusedKeys> unused_keys(const SceneSettings& /*scene*/) const { return {}; }

  // A render calls these, in this order.

  virtual MemoryUse memory_use(const SceneSettings& /*scene*/) const { return {}; }
  /// Whether the picture changes with the clock even if the disk's brightness does not. If not, a film
  /// may reuse the picture of an earlier frame.
  virtual bool follows_clock(const SceneSettings& /*scene*/) const { return true; }
  /// Whether a pixel's final value, or its display, can depend on pixels far from it. If not, a region of
  /// the picture is rendered alone.
  virtual bool needs_whole_picture(const SceneSettings& /*scene*/) const { return true; }

  /// Fills in the picture of `result.scene` at one instant, at least for the pixels that the stage needs.
  virtual void render(const RenderContext& context, Stage stage, Rendering& result) const = 0;
  /// Does the work that needs all pixels, after any motion blur and after the parts of a frame are joined.
  virtual void post_process(const RenderContext& /*context*/, Rendering& /*result*/) const {}

  /// How the picture's values become those of an 8-bit or 16-bit file.
  virtual Display display(const Image& /*image*/) const { return {}; }
  virtual HalftoneTones halftone_tones(const Image& image) const { return {display(image)}; }
};

using Style = AnyKind<StyleKind>;

}  // namespace geodesic::internal
