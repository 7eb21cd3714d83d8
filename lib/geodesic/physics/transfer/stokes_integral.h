#pragma once

#include <deque>

#include "geodesic/physics/transfer/path_walk.h"
#include "geodesic/physics/transfer/stokes.h"
#include "geodesic/physics/transfer/stokes_cells.h"

namespace geodesic::internal {

/// Integrates the polarised transfer equation along paths, from the camera backwards.
///
/// A panel is cut into 16 equal cells, and each is solved exactly for the coefficients of its middle. A first
/// pass over coarse panels estimates the ray's light and each panel's share of its error. The second pass
/// divides each panel according to that share. All frequencies have the path and the coarse samples in
/// common.
class StokesIntegral {
 public:
  StokesIntegral(const PolarizedMedium& medium, const MediumPaths& paths)
      : medium_(medium), electrons_(medium.electrons()), paths_(paths) {}

  /// Starts on a path, which must outlive its use.
  void start(const Path& path);
  /// Returns the path's light in its own basis. `energy` is the light's energy for the solver's observer over
  /// that for the camera, whose frequency this is.
  PolarizedLight light_at(double frequency, double energy);

  /// PathWalk calls these two.
  void add(const GasInterval& interval);
  static bool is_opaque() { return false; }

 private:
  /// A stretch of the path.
  struct Panel {
    const PathStep* step;
    double from, to;
    double gain;

    /// Returns its part between two fractions of its length.
    Panel part(double first, double last) const {
      return {step, from + first * (to - from), from + last * (to - from), gain};
    }
  };

  struct Samples {
    PlasmaCells plasma;
    CellMask in_gas;
  };

  /// What is kept of a panel between the two passes.
  struct CoarsePanel {
    Samples samples;
    CellOperators cells;
    RayOperator before;    ///< The ray up to the panel, as the first pass found it.
    double root_of_error;  ///< The cube root of the panel's part in the ray's relative error.
  };

  double least_u() const { return 0.5 / paths_.bounds().outer_radius; }
  void sample(const Panel& panel, Samples& samples) const;
  void solve(const Samples& samples, CellOperators& cells) const;
  void append(const Panel& panel, const CellOperators& cells, std::size_t first, std::size_t end,
              RayOperator& ray) const;

  std::size_t estimate_errors();
  void append_parts(const Panel& panel, int parts, RayOperator& ray) const;
  void append_with_edges(const Panel& panel, const Samples& samples, const CellOperators& cells,
                         RayOperator& ray) const;

  const PolarizedMedium& medium_;
  const Electrons& electrons_;
  const MediumPaths& paths_;
  const Path* path_ = nullptr;
  double frequency_ = 0;  ///< For the solver's observer.
  std::vector<Panel> panels_;
  std::deque<CoarsePanel> coarse_;  ///< Its memory serves one path after another.
  std::size_t sampled_count_ = 0;   ///< Panels are sampled only as far as light gets through.
};

}  // namespace geodesic::internal
