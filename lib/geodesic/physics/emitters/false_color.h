#pragma once

#include "geodesic/base/core/fields.h"

namespace geodesic::internal {

/// How the color style shows gas that shines at radio frequencies: its brightness becomes that of a glowing
/// body.
struct FalseColor {
  /// The brightness temperature, in kelvin, that is shown with a luminance of 1.
  double white_point = 5e10;
  double contrast = 1.5;
  double color_temperature = 2600;

  FieldTable fields() {
    return {
        field("white_point", white_point,
              {.unit = "K",
               .range = {1, 1e20},
               .help = "The brightness temperature at units.frequency that the color style shows with a "
                       "luminance of 1."}),
        field("contrast", contrast,
              {.range = {0.1, 4},
               .help = "The luminance is this power of the brightness temperature over `white_point`."}),
        field(
            "color_temperature", color_temperature,
            {.unit = "K",
             .range = {1000, 40000},
             .help =
                 "Gas at `white_point` or beyond has the colour of a blackbody at this temperature. Fainter "
                 "gas is redder."})};
  }
};

}  // namespace geodesic::internal
