#include "geodesic/render/styles/halftone/halftone.h"

#include <fmt/core.h>

#include <cassert>

#include "geodesic/base/image/drawing.h"
#include "geodesic/render/styles/halftone/methods.h"
#include "geodesic/render/styles/plate/fixed_parts.h"
#include "geodesic/render/styles/plate/moving_dots.h"

namespace geodesic::internal {
namespace {

/// A pen cannot draw faint dots, so this keeps a matching fraction of them at full opacity. It relies on
/// neighbours in the list being neighbours on the plate.
std::vector<Dot> thinned_for_pen(const std::vector<Dot>& dots) {
  std::vector<Dot> kept;
  double accumulated = 0.5;
  for (const Dot& dot : dots) {
    accumulated += dot.opacity;
    if (accumulated < 1) continue;
    accumulated -= 1;
    kept.emplace_back(dot).opacity = 1;
  }
  return kept;
}

std::vector<Dot> dots_for_print(const PlateLayout& layout, const PrintSettings& print, const Tracer& tracer,
                                Stage stage) {
  const std::vector<Dot> dots = place_dots(layout, tracer, stage);
  return print.plotter ? thinned_for_pen(dots) : dots;
}

std::vector<Dot> parcel_dots(const PlateLayout& layout, const PrintSettings& print, const Tracer& tracer,
                             Stage stage, std::vector<std::string>& warnings) {
  auto [dots, greatest_density] = moving_dots(layout, tracer, stage);
  if (const auto warning = parcel_shortage_warning(layout.style, greatest_density))
    warnings.push_back(*warning);
  return print.plotter ? thinned_for_pen(dots) : std::move(dots);
}

/// Searches for the density that gives `print.dots`, and leaves it in `style`.
std::vector<Dot> counted_dots(PlateStyle& style, const Frame& frame, const PrintSettings& print,
                              const Tracer& tracer, Stage stage) {
  constexpr int kAttempts = 6;
  for (int attempt = 1;; ++attempt) {
    if (print.nib) style.dot_size *= sqrt(style.density / density_for_nib(style, print, frame));
    std::vector<Dot> dots = dots_for_print({style, frame}, print, tracer, stage.part(1.0 / kAttempts));
    const auto shown =
        std::ranges::count_if(dots, [&](const Dot& dot) { return frame.contains(dot.center, 0); });
    const double ratio = *print.dots / std::max(static_cast<double>(shown), 1.0);
    const double next =
        std::clamp(style.density * ratio, PlateStyle::kDensities.min, PlateStyle::kDensities.max);
    if (attempt == kAttempts || shown == 0 || std::abs(next / style.density - 1) < 0.01) return dots;
    style.density = next;
  }
}

/// Gives each dot the order, radius and azimuth of the gas that is seen at its centre. If there is none, it
/// searches a spiral out to `reach`, because the dots of a thin ring seldom lie exactly on it.
void assign_disk_hits(std::vector<Dot>& dots, double reach, const Tracer& tracer) {
  constexpr int kProbes = 32;
  constexpr double kGoldenAngle = 137.50776405003785;
  for (int probe = 0; probe < kProbes; ++probe) {
    const auto [sin, cos] = sincos_degrees(kGoldenAngle * probe);
    std::vector<Dot*> lacking;
    std::vector<Point> places;
    for (Dot& dot : dots) {
      if (dot.order >= 0) continue;
      lacking.push_back(&dot);
      places.push_back(dot.center + reach * probe / kProbes * Point{cos, sin});
    }
    tracer.trace_in_parallel(places, {.azimuth = true}, [&](std::size_t first, const TracedBatch& batch) {
      const Hits& hits = batch.hits;
      for (std::size_t row = hits.count; row-- > 0;) {
        Dot& dot = *lacking[first + hits.ray[row]];
        dot = {dot.center, hits.order[row], hits.radius[row], hits.azimuth[row], 1, dot.size};
      }
    });
  }
}

std::vector<Dot> dots_of(const Pattern& pattern, const Frame& frame, const Tracer& tracer) {
  std::vector<Dot> dots;
  double largest = 1;
  for (const Mark& mark : pattern.marks) {
    dots.push_back({.center = frame.at(mark.center.x, mark.center.y), .order = -1, .size = mark.size});
    largest = std::max(largest, mark.size);
  }
  assign_disk_hits(dots, (largest * pattern.diameter + 1) * frame.pixel_size, tracer);
  std::ranges::stable_sort(dots, {}, &Dot::order);
  return dots;
}

}  // namespace

double density_for_nib(const PlateStyle& style, const PrintSettings& print, const Frame& frame) {
  assert(print.nib.has_value());
  return style.density *
         square(PlateLayout(style, frame).dot_diameter * print.page_for(frame).scale / *print.nib);
}

Plate plate_for_print(PlateStyle style, const PrintSettings& print, const Tracer& tracer,
                      const ImageSettings& settings, Stage stage) {
  const Frame frame = frame_of(tracer.world(), settings.width, settings.height);
  const double placing_share = settings.channels.empty() ? 0.75 : 0.4;
  const Stage placing = stage.part(placing_share);
  if (print.nib && !print.dots) style.density = density_for_nib(style, print, frame);
  std::vector<Dot> dots;
  std::vector<std::string> warnings;
  if (print.dots) dots = counted_dots(style, frame, print, tracer, placing);
  if (has_parcels(style, tracer.world())) {
    dots = parcel_dots({style, frame}, print, tracer, placing.part(print.dots ? 0 : 1), warnings);
  } else if (!print.dots) {
    dots = dots_for_print({style, frame}, print, tracer, placing);
  }
  if (tracer.clock().runs && style.parcels > 0 && tracer.world().has_spacetime() &&
      !tracer.world().solver->info().is_exact)
    warnings.emplace_back("solver.type: only the reference solver makes the dots follow the gas");
  if (print.nib || print.dots) {
    constexpr double kLeastPaperSpacingInDots = 5;
    const double dot_in_units = style.dot_size / sqrt(style.density);
    style.paper_spacing = std::max(style.paper_spacing, kLeastPaperSpacingInDots * dot_in_units);
  }
  const Canvas canvas = {frame.width, frame.height, style.ink_color(), style.ground_color()};
  Plate plate = draw_plate({style, frame}, std::move(dots), print.polarized(canvas), tracer,
                           settings.channels, stage.part(1 - placing_share));
  plate.warnings = std::move(warnings);
  return plate;
}

Canvas canvas_of(const Halftone& halftone, const HalftoneTones& source, const Frame& frame) {
  const HalftoneSettings* settings = halftone_settings_of(halftone);
  if (settings == nullptr) return {frame.width, frame.height, source.ink, source.ground};
  return {
      frame.width, frame.height, parse_hex_color(settings->ink).value_or(source.ink),
      settings->ground == HalftoneSettings::kFromStyle ? source.ground : parse_hex_color(settings->ground)};
}

Plate render_halftone(const Halftone& halftone, const PrintSettings& print, const Image& image,
                      const HalftoneTones& source, const Tracer& tracer, Stage stage) {
  assert(halftone_settings_of(halftone) != nullptr);
  const Frame frame = frame_of(tracer.world(), image.width, image.height);
  const double pixels_per_mm = 1 / (print.page_for(frame).scale * frame.pixel_size);
  DotRequest request = {print.dots, std::nullopt, pixels_per_mm * kMillimetresPerInch};
  if (print.nib) request.nib = *print.nib * pixels_per_mm;
  const HalftoneSettings& settings = *halftone_settings_of(halftone);
  const ToneGrid tones(image, source.display, settings);
  Pattern pattern = std::visit(
      [&]<class Method>(const Method& method) {
        if constexpr (std::is_base_of_v<HalftoneSettings, Method>)
          return pattern_of(method, tones, request, stage.part(0.8));
        return Pattern();
      },
      halftone);

  Plate plate;
  plate.frame = frame;
  plate.canvas = print.polarized(canvas_of(halftone, source, frame));
  plate.dot_diameter = pattern.diameter * frame.pixel_size;
  plate.dots = dots_of(pattern, frame, tracer);
  plate.image = rasterize(plate.canvas, std::move(pattern.marks), pattern.diameter / 2, stage.part(0.2));
  const auto data = std::span(image.channels).subspan(Image::kColorChannels);
  plate.image.channels.insert(plate.image.channels.end(), data.begin(), data.end());
  return plate;
}

}  // namespace geodesic::internal
