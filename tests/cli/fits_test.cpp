// FITS files are read here from their bytes, as the standard lays them out, and not through CFITSIO.
#include <bit>
#include <numeric>

#include "geodesic/base/core/text.h"
#include "geodesic/scene/document.h"
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

using Settings = std::vector<std::string>;

struct Hdu {
  std::map<std::string, std::string> cards;
  std::vector<double> values;

  double number(const std::string& key) const { return std::stod(cards.at(key)); }
  double sum() const { return std::accumulate(values.begin(), values.end(), 0.0); }

  /// From the reference pixel, in the axes' units.
  Point offset_of(std::size_t index) const {
    const auto [row, column] = std::div(static_cast<int>(index), std::stoi(cards.at("NAXIS1")));
    return {(column + 1 - number("CRPIX1")) * number("CDELT1"),
            (row + 1 - number("CRPIX2")) * number("CDELT2")};
  }
};

std::vector<Hdu> units_in(const std::string& bytes) {
  const auto padded = [](std::size_t size) { return (size + 2879) / 2880 * 2880; };
  std::vector<Hdu> units;
  for (std::size_t at = 0; at < bytes.size(); at = padded(at)) {
    Hdu& hdu = units.emplace_back();
    for (; !hdu.cards.contains("END"); at += 80)
      hdu.cards[std::string(trimmed(bytes.substr(at, 8)))] = trimmed(bytes.substr(at + 10, 70));
    at = padded(at);
    hdu.values.resize(static_cast<std::size_t>(hdu.number("NAXIS1") * hdu.number("NAXIS2")));
    for (double& value : hdu.values) {
      std::uint64_t bits = 0;
      for (int i = 0; i < 8; ++i) bits = bits << 8U | static_cast<unsigned char>(bytes.at(at++));
      value = std::bit_cast<double>(bits);
    }
  }
  return units;
}

class Fits : public testing::Test {
 protected:
  void SetUp() override {
#ifndef GEODESIC_WITH_CFITSIO
    GTEST_SKIP();
#endif
  }

  /// Every file must also satisfy fitsverify.
  std::vector<Hdu> written(const Settings& settings, const Settings& more = {}) {
    Settings arguments = {scratch.write("scene.json", R"({"style": {"type": "flux"}})"), "-o", path,
                          "--stats"};
    for (const Settings& list : {settings, more}) {
      for (const std::string& setting : list) arguments.insert(arguments.end(), {"--set", setting});
    }
    outcome = run_program(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(run_tool({"fitsverify", path}).out, HasSubstr("found 0 warning(s) and 0 error(s)"));
    return units_in(contents_of(path));
  }

  Scratch scratch;
  std::string path = scratch / "a.fits";
  Outcome outcome;
};

const Settings kM87 = {"units.mass=6.5e9", "units.distance=16.8e6"};

TEST_F(Fits, EachPixelIsTheDoubleOfTheRayThatItsCoordinatesName) {
  for (const auto& [width, height] : {std::pair(65, 32), std::pair(64, 64)}) {
    const Settings view = {set("image.width", width), set("image.height", height), "image.samples=1",
                           "camera.center=[7,-3]", R"(image.channels=["radius","sky"])"};
    const std::vector<Hdu> units = written(view);
    ASSERT_EQ(units.size(), 5);
    EXPECT_EQ(units[0].number("BITPIX"), -64);
    EXPECT_THAT(units[1].cards.at("EXTNAME"), HasSubstr("'RADIUS"));
    std::vector<Point> points(units[1].values.size());
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = units[1].offset_of(i);
    const std::vector<RayRecord> rays = traced(scene_with({}), points);
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_NEAR(units[0].values[i], rays[i].flux, 1e-11);
      ASSERT_NEAR(units[1].values[i], rays[i].radius, 1e-9);
    }

    const Hdu sky = written(view, kM87).at(0);
    const auto spot = [](const Hdu& hdu) {
      return hdu.offset_of(
          static_cast<std::size_t>(std::ranges::max_element(hdu.values) - hdu.values.begin()));
    };
    constexpr double kDegreesPerM = 3.81899e-6 / 3600;
    EXPECT_LT(spot(units[0]).x, -3);
    EXPECT_NEAR(-spot(sky).x / kDegreesPerM, spot(units[0]).x, 1e-4);
    EXPECT_NEAR(spot(sky).y / kDegreesPerM, spot(units[0]).y, 1e-4);
  }
}

/// Far from the hole, a face-on disk is Shakura and Sunyaev's; this sums its rings in cgs units.
double newtonian_janskys(double inner, double outer, double frequency) {
  constexpr double kGm = 1.32712440018e26 * 6.5e9;
  constexpr double kC = 2.99792458e10;
  constexpr double kRate = 2 * 1.98841e33 / 3.15576e7;
  constexpr double kDistance = 16.8e6 * 3.0856776e18;
  const double step = (outer - inner) / 1000 * kGm / (kC * kC);
  double sum = 0;
  for (int ring = 0; ring < 1000; ++ring) {
    const double r = inner * kGm / (kC * kC) + (ring + 0.5) * step;
    const double kelvin = std::pow(3 * kGm * kRate / (8 * std::numbers::pi * r * r * r * 5.670374e-5), 0.25);
    const double planck = 2 * 6.62607e-27 * std::pow(frequency, 3) / (kC * kC) /
                          std::expm1(6.62607e-27 * frequency / (1.380649e-16 * kelvin));
    sum += planck * 2 * std::numbers::pi * r * step;
  }
  return sum / (kDistance * kDistance) / 1e-23;
}

TEST_F(Fits, JanskysAreThoseOfANewtonianDiskFarFromTheHole) {
  for (const double frequency : {1e8, 1e11}) {
    const Hdu hdu = written(kM87, {"units.accretion_rate=2", set("units.frequency", frequency),
                                   "camera.inclination=0", "disk.inner_radius=5e5", "disk.outer_radius=1e6",
                                   "camera.field_width=2.2e6", "image.width=128", "image.height=128"})
                        .at(0);
    EXPECT_NEAR(hdu.sum() / newtonian_janskys(5e5, 1e6, frequency), 1, 0.005);
    const std::string key = R"("total_flux_jy": )";
    EXPECT_NEAR(std::stod(outcome.out.substr(outcome.out.find(key) + key.size())) / hdu.sum(), 1, 1e-12);
  }
}

TEST_F(Fits, HasTheHeadersThatEhtImagingReadsAndRendersAgainFromItsScene) {
  const Hdu hdu =
      written(kM87, {"image.width=16", "image.height=8", "units.right_ascension=187.7",
                     "units.declination=-12.4", "units.mjd=57854.5", R"(units.source=<O'Hara> & "co")"})
          .at(0);
  EXPECT_EQ(hdu.number("OBSRA"), 187.7);
  EXPECT_EQ(hdu.number("OBSDEC"), -12.4);
  EXPECT_EQ(hdu.number("FREQ"), 230e9);
  EXPECT_EQ(hdu.number("MJD"), 57854.5);
  EXPECT_EQ(hdu.cards.at("BUNIT"), "'Jy/pixel'");
  EXPECT_EQ(hdu.cards.at("OBJECT"), R"('<O''Hara> & "co"')");
  const std::string copy =
      scratch.write("a[1].fits", contents_of(path));  // CFITSIO would read [1] as a filter.
  ASSERT_EQ(run_program({copy, "-o", scratch / "b.fits", "--threads", "3", "--isa", "scalar"}).status, 0);
  EXPECT_TRUE(contents_of(path) == contents_of(scratch / "b.fits"));
}

const Settings kPolarized = {"units.mass=4e6",        "units.distance=8000", "disk.type=riaf",
                             "camera.field_width=24", "image.width=8",       "image.height=6",
                             "image.samples=1",       "image.stokes=true"};

// eht-imaging takes I from the primary image, and each of Q, U and V from the last extension that has that
// STOKES.
TEST_F(Fits, StokesImagesAreLaidOutAsEhtImagingReadsThem) {
  const std::vector<Hdu> units =
      written(kPolarized, {"image.frequencies=[86e9]", R"(image.channels=["fate"])"});
  ASSERT_EQ(units.size(), 9);
  for (std::size_t k = 0; k < units.size(); ++k) {
    EXPECT_EQ(units[k].cards.contains("STOKES"), k < 4);
    if (k >= 4) continue;
    EXPECT_THAT(units[k].cards.at("STOKES"), testing::StartsWith(std::string("'") + "IQUV"[k] + ' '));
    EXPECT_THAT(units[k].cards.at("BUNIT"), HasSubstr("Jy/pixel"));
    EXPECT_EQ(units[k].number("FREQ"), 230e9);
    EXPECT_EQ(units[k].number("CDELT1"), -units[0].number("CDELT2"));
    EXPECT_EQ(units[k].values.size(), 48);
  }
  EXPECT_THAT(units[5].cards.at("EXTNAME"), HasSubstr("FREQUENCY1_Q"));
  EXPECT_EQ(units[5].number("FREQ"), 86e9);
}

TEST_F(Fits, TheStatisticsAndTheSpectrumHoldTheSumsOfTheMaps) {
  const std::vector<Hdu> units = written(kPolarized, {"image.frequencies=[86e9]"});
  const Json statistics = Json::parse(outcome.out);
  ASSERT_EQ(run_program({path, "-o", scratch / "spectrum.csv"}).status, 0);
  const std::vector<CsvRow> rows = rows_of(contents_of(scratch / "spectrum.csv"));
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(std::stod(rows[0].at("frequency")), 86e9);
  for (std::size_t k = 0; k < 4; ++k) {
    EXPECT_NEAR(statistics.at("stokes_flux_jy").at(k).get<double>() / units[k].sum(), 1, 1e-9);
    EXPECT_NEAR(statistics.at("spectrum").at(1).at("stokes_flux_jy").at(k).get<double>() / units[4 + k].sum(),
                1, 1e-9);
    EXPECT_NEAR(std::stod(rows[0].at(std::string(1, "IQUV"[k]))) / units[4 + k].sum(), 1, 1e-9);
  }
}

TEST_F(Fits, EachFrequencyCanHaveAFileOfItsOwn) {
  const std::vector<Hdu> units = written(kPolarized, {"image.frequencies=[86.5e9, 230e9]"});
  ASSERT_EQ(run_program({path, "-o", scratch / "at-{frequency}.fits"}).status, 0);
  EXPECT_THAT(scratch.names(),
              testing::UnorderedElementsAre("a.fits", "scene.json", "at-230GHz.fits", "at-86.5GHz.fits"));
  EXPECT_THAT(run_tool({"fitsverify", scratch / "at-86.5GHz.fits"}).out,
              HasSubstr("found 0 warning(s) and 0 error(s)"));
  const std::vector<Hdu> alone = units_in(contents_of(scratch / "at-86.5GHz.fits"));
  ASSERT_EQ(alone.size(), 4);
  EXPECT_EQ(alone[0].number("FREQ"), 86.5e9);
  EXPECT_THAT(alone[2].cards.at("STOKES"), HasSubstr("'U"));
  EXPECT_EQ(alone[2].values, units[6].values);
  EXPECT_THAT(run_program({path, "-o", scratch / "{frequency}.png"}).err, HasSubstr("is for FITS files"));
  EXPECT_THAT(run_program({path, "--set", "style.white=100", "-o", scratch / "dark.png"}).err,
              HasSubstr("it is nearly black"));
  EXPECT_THAT(run_program({path, "--set", "units.distance=8e5", "--set", "output.exr_type=half", "-o",
                           scratch / "half.exr"})
                  .err,
              HasSubstr("16-bit floats lose"));
}

TEST_F(Fits, APinholeCameraGetsNoJanskysAndIsToldSo) {
  const Hdu hdu = written(kM87, {"camera.type=pinhole", "image.width=16", "image.height=8"}).at(0);
  EXPECT_FALSE(hdu.cards.contains("FREQ"));
  EXPECT_THAT(outcome.err, HasSubstr("distant camera"));
}

TEST_F(Fits, WhatItCannotHoldIsRefused) {
  const Outcome table = run_program({in_repository("scenes/tables/deflection.json"), "-o", path});
  EXPECT_EQ(table.status, 2);
  EXPECT_THAT(table.err, HasSubstr(".exr"));
  EXPECT_THAT(message_from([] { scene_with({"units.source=Sgr A★"}); }), HasSubstr("ASCII"));
  EXPECT_THAT(run_program({"info", scratch.write("bad.fits", "SIMPLE")}).err,
              HasSubstr("not a readable FITS"));
}

// The header's own axes put the long side of a far ring across the spin axis, and the polarisation along it.
TEST_F(Fits, ThePixelsAndTheHeaderAgreeOnThePositionAngle) {
  const std::vector<Hdu> stokes =
      written(kM87, {"camera.position_angle=288", "camera.center=[0,0]", "camera.field_width=4000",
                     "disk.inner_radius=1000", "disk.outer_radius=1800", "disk.atmosphere=scattering",
                     "image.width=100", "image.height=100", "image.stokes=true"});
  EXPECT_EQ(stokes[0].number("POSANG"), 288);
  Point moment;
  for (std::size_t i = 0; i < stokes[0].values.size(); ++i) {
    const auto [east, north] = stokes[0].offset_of(i);
    moment = moment + stokes[0].values[i] * Point{north * north - east * east, 2 * north * east};
  }
  EXPECT_NEAR(std::atan2(moment.y, moment.x) / 2 / kDegree, 18, 0.2);
  EXPECT_NEAR(std::atan2(stokes[2].sum(), stokes[1].sum()) / 2 / kDegree, 18, 0.5);
}

TEST_F(Fits, EachFrameOfASeriesHasItsOwnDateAndFlux) {
  ASSERT_EQ(
      run_program({"polarized/flare", "--size", "24x24", "--frames", "1-31", "--set", "units.mjd=58000",
                   "--set", "animation.start=500", "--set", "image.samples=1", "-o", scratch / "##.fits"})
          .status,
      0);
  const std::vector<Hdu> first = units_in(contents_of(scratch / "01.fits"));
  const std::vector<Hdu> later = units_in(contents_of(scratch / "31.fits"));
  EXPECT_EQ(first[0].number("MJD"), 58000);
  // Half an orbit at 9 M takes 27π M, and GM/c³ is 4.92549 µs for the Sun.
  EXPECT_NEAR(later[0].number("MJD"), 58000 + 27 * kPi * 4.15e6 * 4.92549e-6 / 86400, 1e-8);
  EXPECT_GT(abs(later[0].number("TOTFLUX") / first[0].number("TOTFLUX") - 1), 0.1);
  for (const Hdu& hdu : later) EXPECT_NEAR(hdu.number("TOTFLUX") / hdu.sum(), 1, 1e-9);
}

}  // namespace
}  // namespace geodesic::internal
