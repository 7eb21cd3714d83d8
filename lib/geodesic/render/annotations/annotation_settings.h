// The `annotations` section of a scene: labels, captions, a scale bar and a legend.
#pragma once

#include "geodesic/base/core/section.h"
#include "geodesic/render/drawing/glyphs.h"

namespace geodesic::internal {

/// The colour that suits the picture.
inline constexpr const char* kAutomaticColor = "auto";

/// A text as the scene gives it, and with the scene's values in place of its placeholders.
struct QuotingText {
  std::string given;
  std::string expanded = {};  ///< The scene reader sets it.

  Field field(const char* help);
};

/// The keys that every kind of label has.
struct LabelBase {
  QuotingText text;
  std::array<double, 2> offset = {0, 0};
  std::string color = kAutomaticColor;

  /// Returns a label's own keys between those that all labels share.
  FieldTable with_label_fields(const FieldTable& own);
};

struct DiskLabel : LabelBase {
  static constexpr const char* kType = "disk";
  static constexpr const char* kHelp = "Points at one image of a point of the disk.";

  std::optional<double> radius = 10;
  double azimuth = 0;
  int order = 0;
  bool orbits = false;

  FieldTable fields();
};

struct ShadowLabel : LabelBase {
  static constexpr const char* kType = "shadow";
  static constexpr const char* kHelp = "Points at the edge of the shadow.";

  double angle = 90;

  FieldTable fields();
};

struct PhotonRingLabel : LabelBase {
  static constexpr const char* kType = "photon_ring";
  static constexpr const char* kHelp =
      "Points at the disk's image of order 2. Without a disk, the ring is the edge of the shadow.";

  double angle = 90;

  FieldTable fields();
};

struct PointLabel : LabelBase {
  static constexpr const char* kType = "point";
  static constexpr const char* kHelp = "Points at a place of your choice.";

  std::array<double, 2> position = {0, 0};

  FieldTable fields();
};

using Label = std::variant<DiskLabel, ShadowLabel, PhotonRingLabel, PointLabel>;

inline LabelBase& common_keys_of(Label& label) {
  return std::visit([](LabelBase& base) -> LabelBase& { return base; }, label);
}
inline const LabelBase& common_keys_of(const Label& label) {
  return *std::visit([](const LabelBase& base) { return &base; }, label);
}

/// A text at a fixed place in the frame.
struct AnnotationCaption {
  QuotingText text;
  std::array<double, 2> at = {0.5, 0.93};
  double align = 0.5;  ///< 0 puts the text's start at `at`, and 1 its end.
  double size = 1;
  std::string color = kAutomaticColor;

  FieldTable fields();
};

struct LegendItem {
  QuotingText text;
  std::string color = "#808080";

  FieldTable fields();
};

struct AnnotationSettings {
  enum class Corner { none, top_left, top_right, bottom_left, bottom_right };

  std::vector<Label> labels;
  std::vector<AnnotationCaption> captions;
  std::optional<double> scale_bar;
  Corner legend = Corner::none;
  std::vector<LegendItem> legend_items;
  double size = 1;
  Typeface typeface = Typeface::sans;
  std::string color = kAutomaticColor;
  std::string background = kAutomaticColor;
  double background_opacity = 0.85;

  FieldTable fields();

  bool exists() const { return !labels.empty() || !captions.empty() || scale_bar || legend != Corner::none; }
  /// Returns every text, with its key counted from this section.
  std::vector<std::pair<std::string, QuotingText*>> texts();
};

}  // namespace geodesic::internal
