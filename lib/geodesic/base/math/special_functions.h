// Special functions, built on elementary.h so that they give the same bits on every CPU.
#pragma once

#include <array>

namespace geodesic::internal {

/// Returns Γ(x) for 0 < x < 150, to about 1e-13.
double gamma_function(double x);

/// Returns eˣKₙ(x) for the modified Bessel function of the second kind and n = 0, 1 and 2, to about 1e-9. x
/// must be positive.
std::array<double, 3> scaled_bessel_k(double x);

}  // namespace geodesic::internal
