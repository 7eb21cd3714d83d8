// Traces points of the image plane to all four Stokes parameters, at one frequency or several.
#pragma once

#include "geodesic/render/sampling/sample.h"
#include "geodesic/render/tracing/tracer.h"

namespace geodesic::internal {

/// The Stokes parameters at several frequencies. An empty spectrum counts as zeros in a sum.
struct StokesSpectrum {
  std::vector<Stokes> values;

  friend StokesSpectrum operator+(const StokesSpectrum& a, StokesSpectrum b) {
    for (std::size_t i = 0; i < a.values.size(); ++i) b.values[i] = a.values[i] + b.values[i];
    return b;
  }
  friend StokesSpectrum operator*(double scale, StokesSpectrum a) {
    for (Stokes& value : a.values) value = scale * value;
    return a;
  }
  friend StokesSpectrum operator/(StokesSpectrum a, double divisor) { return 1 / divisor * std::move(a); }
};

/// Adaptive sampling follows Stokes I at the first frequency.
inline double brightness_of(const StokesSpectrum& spectrum) { return spectrum.values.front().i; }

/// A source of samples, in the sense of sample.h, for a distant camera and a disk with physical units. North
/// is up.
class Polarimeter {
 public:
  using Value = StokesSpectrum;

  virtual ~Polarimeter() = default;

  virtual std::vector<SampleOf<Value>> at(std::span<const Point> points) const = 0;
  virtual Refinement refinement() const = 0;
  /// The unit of the values at one of the frequencies, in Jy/sr.
  virtual double unit(std::size_t /*frequency*/) const { return 1; }
};

/// What a polarimeter measures. The tracer must outlive it.
struct Observation {
  const Tracer& tracer;
  std::vector<double> frequencies;  ///< In Hz.
  Frame frame;
  bool is_adaptive;  ///< Whether `refinement` will be used.
};

/// Returns the polarimeter that suits the tracer's disk.
std::unique_ptr<Polarimeter> polarimeter_for(const Observation& observation);

}  // namespace geodesic::internal
