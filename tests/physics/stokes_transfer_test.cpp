// Tests the solution of the polarised transfer equation against closed forms and a matrix exponential.
#include <Eigen/Core>

#include "geodesic/base/math/random.h"
#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/physics/synchrotron/thermal.h"
#include "geodesic/physics/transfer/stokes_cells.h"
#include "support/stokes.h"

namespace geodesic::internal {
namespace {

/// Constant coefficients, in the order of TransferCoefficients.
struct Slab {
  double j_i, j_q, j_v, a_i, a_q, a_v, rho_q, rho_v;
  double angle = 0.3;  ///< That of the field's normal from the ray's basis.

  void fill(TransferCoefficients& result) const {
    result = {};
    result.emission_i.fill(j_i);
    result.emission_q.fill(j_q);
    result.emission_v.fill(j_v);
    result.absorption_i.fill(a_i);
    result.absorption_q.fill(a_q);
    result.absorption_v.fill(a_v);
    result.conversion.fill(rho_q);
    result.rotation.fill(rho_v);
  }

  /// Solves dS/ds = j − K S by the exponential of a 5×5 matrix, whose last column is the light of the slab.
  Eigen::Matrix<double, 5, 5> exact(double length) const {
    const double c = std::cos(2 * angle);
    const double s = std::sin(2 * angle);
    Eigen::Matrix<double, 5, 5> k;
    k << a_i, a_q * c, a_q * s, a_v, -j_i,          //
        a_q * c, a_i, rho_v, -rho_q * s, -j_q * c,  //
        a_q * s, -rho_v, a_i, rho_q * c, -j_q * s,  //
        a_v, rho_q * s, -rho_q * c, a_i, -j_v,      //
        0, 0, 0, 0, 0;
    // Scaling and squaring, with a Taylor series.
    const int squarings = std::max(std::ilogb(k.norm() * length) + 3, 0);
    k *= -std::ldexp(length, -squarings);
    Eigen::Matrix<double, 5, 5> result = Eigen::Matrix<double, 5, 5>::Identity();
    for (int n = 14; n > 0; --n)
      result = (Eigen::Matrix<double, 5, 5>::Identity() + k.lazyProduct(result) / n).eval();
    for (int i = 0; i < squarings; ++i) result = result.lazyProduct(result).eval();
    return result;
  }
};

RayOperator through_cells(const PlasmaCells& plasma, const TransferCoefficients& coefficients) {
  CellOperators cells;
  RayOperator ray;
  with_isa(choose_isa("best"), [&]<Isa kIsa>() {
    solve_cells<kIsa>(plasma, coefficients, cells);
    append_cells<kIsa>(cells, 0, kNodes, 1, ray);
  });
  return ray;
}

RayOperator through_slab(const Slab& slab) {
  PlasmaCells plasma = uniform_plasma(1, 1, 1, 0);
  plasma.q.fill(std::cos(2 * slab.angle));
  plasma.u.fill(std::sin(2 * slab.angle));
  plasma.length.fill(1.0 / kNodes);
  TransferCoefficients coefficients;
  slab.fill(coefficients);
  return through_cells(plasma, coefficients);
}

void expect_exact(const Slab& slab, double tolerance) {
  const RayOperator ray = through_slab(slab);
  const Eigen::Matrix<double, 5, 5> exact = slab.exact(1);
  for (std::size_t row = 0; row < 4; ++row) {
    const auto i = static_cast<Eigen::Index>(row);
    EXPECT_NEAR(ray.light[row], exact(i, 4), tolerance * exact(0, 4)) << row;
    for (std::size_t column = 0; column < 4; ++column)
      EXPECT_NEAR(ray.columns[column][row], exact(i, static_cast<Eigen::Index>(column)), tolerance)
          << row << ' ' << column;
  }
}

/// Its depths range from e^−span to e^span.
Slab random_slab(std::uint64_t seed, double span) {
  RandomSequence random(seed, 0);
  const auto size = [&] { return std::exp(random.between(-span, span)); };
  const double a = size();
  const double emitted = random.between(0, 7);
  const double absorbed = random.between(0, 7);
  const double share = random.between(0, 0.99);
  return {1,
          0.99 * std::cos(emitted),
          0.99 * std::sin(emitted),
          a,
          a * share * std::cos(absorbed),
          a * share * std::sin(absorbed),
          size() * random.between(-1, 1),
          size() * random.between(-1, 1),
          random.between(0, 7)};
}

TEST(StokesTransfer, AUniformSlabIsExactFromThinToStiff) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    expect_exact(random_slab(seed, 12), 1e-9);
  }
}

TEST(StokesTransfer, ItIsExactWhereTheEigenvaluesMeet) {
  expect_exact({1, 0.5, 0.1, 0, 0, 0, 0, 0}, 1e-12);
  expect_exact({1, 0.5, 0.1, 2, 0, 0, 0, 0}, 1e-12);
  expect_exact({1, 0.5, 0.1, 1e-40, 1e-41, 0, 1e-45, 1e-42}, 1e-12);
  expect_exact({1, 0.5, 0.1, 2, 2, 0, 0, 0}, 1e-12);
  expect_exact({1, 0.5, 0.1, 3, 2, 0, 0, 2}, 1e-7);
  expect_exact({1, 0.5, 0.1, 3, 0, 2, 2 + 1e-9, 0}, 1e-7);
}

// Without rotation, I + Q and I − Q are absorbed independently. Without absorption, Q + iU turns at a steady
// rate.
TEST(StokesTransfer, ItMatchesTheClosedFormsOfAbsorptionAndOfRotation) {
  const RayOperator absorbed = through_slab({2, 1, 0, 1.5, 1.2, 0, 0, 0, 0});
  const double sum = 3 / 2.7 * (1 - std::exp(-2.7));
  const double difference = 1 / 0.3 * (1 - std::exp(-0.3));
  EXPECT_NEAR(absorbed.light[0], (sum + difference) / 2, 1e-13);
  EXPECT_NEAR(absorbed.light[1], (sum - difference) / 2, 1e-13);
  const RayOperator rotated = through_slab({1, 0.7, 0, 0, 0, 0, 0, 40, 0});
  EXPECT_NEAR(rotated.light[1], 0.7 * std::sin(40) / 40, 1e-13);
  EXPECT_NEAR(rotated.light[2], 0.7 * (1 - std::cos(40)) / 40, 1e-13);
}

TEST(StokesTransfer, NoSlabPolarisesLightMoreThanFully) {
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const auto [i, q, u, v] = through_slab(random_slab(seed, 60)).light;
    EXPECT_GT(i, 0) << seed;
    EXPECT_LE(std::hypot(q, u, v), i) << seed;
  }
}

TEST(StokesTransfer, ColdPlasmaRotatesByTheRotationMeasureTimesTheWavelengthSquared) {
  // The rotation measure is 0.812 rad/m² for 1 electron per cm³ in 1 µG over 1 pc.
  constexpr double kParsec = 3.0856776e18;
  PlasmaCells plasma = uniform_plasma(5, 1e-3, 4e-6, 0.5);
  plasma.length.fill(kParsec / kNodes);
  const auto electrons = thermal_electrons(ThermalFit::dexter, choose_isa("best"));
  for (const double metres : {0.03, 0.1, 0.21, 0.4}) {
    TransferCoefficients coefficients;
    electrons->find_coefficients(plasma, 299792458 / metres, coefficients);
    const std::array<double, 4> from_q = through_cells(plasma, coefficients).columns[1];
    EXPECT_NEAR(std::atan2(from_q[2], from_q[1]) / 2 / square(metres), 0.812 * 5 * 4 * 0.5, 0.025) << metres;
  }
}

/// Gas at rest between two spheres, whose cells are as long as their span of r.
class UniformShell final : public PolarizedMedium, public Electrons {
 public:
  explicit UniformShell(const Slab& slab) : slab_(slab) {}

  MediumBounds bounds() const override { return {10, 30, {}}; }
  RayOutputs needs() const override { return {}; }
  const Electrons& electrons() const override { return *this; }
  double cell_rate(const PanelStart& /*start*/) const override { return 1000; }

  void sample(const Path& /*path*/, const PathStep& step, NodePanel& nodes,
              PlasmaCells& plasma) const override {
    plasma = uniform_plasma(1, 1, 1, 0);
    for (std::size_t i = 0; i < kNodes; ++i) {
      const double half = nodes.jacobian[i] / 2;
      plasma.length[i] =
          1 / value_at(step.u, nodes.time[i] - half) - 1 / value_at(step.u, nodes.time[i] + half);
    }
  }

  void find_coefficients(const PlasmaCells& /*plasma*/, double /*frequency*/,
                         TransferCoefficients& result) const override {
    slab_.fill(result);
  }

 private:
  Slab slab_;
};

TEST(StokesTransfer, ARayThroughAUniformShellHasTheLightOfASlab) {
  const Slab slab = {1e-23, 6e-24, 1e-24, 0.1, 0.04, 0.02, 0.3, -0.5, 0};
  const ReferenceSolver solver;
  const PolarizedTransfer transfer(std::make_unique<UniformShell>(slab),
                                   {solver, 0, distant_observer(60), choose_isa("best")});
  RayBatch rays;
  rays.count = 1;
  rays.set(0, {0, 1e-3, 1});
  rays.pad();
  PolarizedLight found;
  transfer.integrate(rays, {}, std::array{1e9}, {&found, 1});
  const Eigen::Matrix<double, 5, 5> exact = slab.exact(20);
  for (Eigen::Index k = 0; const StokesParameter& parameter : kStokesParameters)
    EXPECT_NEAR(found.light.*parameter.value, 1e23 * exact(k++, 4), 1e-6) << parameter.name;
  EXPECT_NEAR(found.opacity, 1 - exact(0, 0), 1e-7);
}

}  // namespace
}  // namespace geodesic::internal
