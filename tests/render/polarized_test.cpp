// Tests pictures in polarised light: against ipole, against limits and symmetries, and in each image order.
#include <complex>

#include "support/stokes.h"

namespace geodesic::internal {
namespace {

TEST(Polarized, TheFlowAndTheThinDiskMatchIpole) {
  for (const auto& [name, parameters, tolerance] :
       {std::tuple("riaf", 4U, 0.002), std::tuple("thin-disk", 3U, 0.005)}) {
    const std::filesystem::path folder = in_repository("tests/data/ipole") / name;
    const SceneSettings scene = read_scene_file(folder / "scene.json");
    const StokesMaps found = stokes_maps(scene);
    const std::vector<CsvRow> rows = rows_of(contents_of(folder / "expected.csv"));
    for (std::size_t k = 0; k < parameters; ++k) {
      std::vector<double> expected(rows.size());
      for (const CsvRow& row : rows) {
        const int index =
            (scene.image.height - 1 - std::stoi(row.at("row_from_bottom"))) * scene.image.width +
            std::stoi(row.at("column"));
        expected.at(static_cast<std::size_t>(index)) = std::stod(row.at(kStokesParameters[k].name));
      }
      EXPECT_LT(map_error(found[k], expected), tolerance) << name << ' ' << kStokesParameters[k].name;
    }
  }
}

TEST(Polarized, ThickGasIsAnUnpolarisedBlackbody) {
  for (const double frequency : {1e9, 1e12}) {
    const SceneSettings scene =
        small_scene("sgr-a-riaf",
                    {"black_hole.spin=0", "camera.inclination=90", "camera.field_width=0.001",
                     "disk.density=1e16", "disk.temperature=1e11", "disk.temperature_index=0",
                     "disk.outer_radius=12", set("units.frequency", frequency)},
                    1);
    // The gas at the surface moves across the line of sight, so its shift is that of its clock.
    const double kelvin = 1e11 * std::sqrt(1 - 3.0 / 12);
    const double planck = 2 * 6.62607015e-34 * std::pow(frequency, 3) / square(299792458.0) /
                          std::expm1(6.62607015e-34 * frequency / (1.380649e-23 * kelvin));
    const double pixel = square(0.001 * 4.15e6 * 1476.625038 / (8180 * 3.08567758e16));
    const Stokes found = measurement_of(scene).spectrum[0].janskys;
    EXPECT_NEAR(found.i / (planck * pixel * 1e26), 1, 2e-4) << frequency;
    EXPECT_LT(std::hypot(found.q, found.u, found.v), 1e-5 * found.i) << frequency;
  }
}

TEST(Polarized, NoPixelIsMoreThanFullyPolarised) {
  for (const char* electrons : {"dexter", "pandya", "power_law", "kappa"}) {
    const Measurement measurement = measurement_of(
        small_scene("m87-polarized",
                    {set("disk.emissivity", electrons), "image.frequencies=[1e7, 2e10, 1e14, 1e19]"}, 7));
    for (std::size_t frequency = 0; frequency < 5; ++frequency) {
      const auto [i, q, u, v] = stokes_maps(measurement, frequency);
      for (std::size_t pixel = 0; pixel < i.size(); ++pixel)
        EXPECT_LE(std::hypot(q[pixel], u[pixel], v[pixel]), i[pixel]) << electrons;
    }
  }
}

/// Returns the mean of cos 2χ over a face-on ring's polarised light, for the angle χ of its polarisation from
/// the radial direction.
double radial_share(const std::string& field) {
  const auto [i, q, u, v] = stokes_maps(
      small_scene("m87-polarized",
                  {"black_hole.spin=0", "camera.inclination=0", "disk.density=1e3", "disk.scale_height=0.02",
                   "disk.emissivity=power_law", "disk.order_gains=[1, 0]", "disk.field=" + field}));
  double along = 0;
  double sum = 0;
  for (std::size_t pixel = 0; pixel < i.size(); ++pixel) {
    const auto [row, column] = std::div(static_cast<int>(pixel), 12);
    const double east_of_north = std::atan2(5.5 - column, 5.5 - row);
    along += q[pixel] * std::cos(2 * east_of_north) + u[pixel] * std::sin(2 * east_of_north);
    sum += std::hypot(q[pixel], u[pixel]);
  }
  return along / sum;
}

TEST(Polarized, LightIsPolarisedAcrossTheField) {
  EXPECT_GT(radial_share("[0, 0, 1]"), 0.8);
  EXPECT_LT(radial_share("[1, 0, 0]"), -0.8);
}

TEST(Polarized, TiltingTheHoleTurnsThePolarisationWithIt) {
  for (const char* name : {"sgr-a-riaf", "polarized/x-ray-disk"}) {
    const auto seen_at = [&](double tilt, Point center) {
      return measurement_of(small_scene(name,
                                        {set("camera.hole_tilt", tilt),
                                         fmt::format("camera.center=[{}, {}]", center.x, center.y)},
                                        1))
          .spectrum[0]
          .janskys;
    };
    const Stokes upright = seen_at(0, {-7, 0});
    const Stokes tilted = seen_at(30, {-7 * std::cos(kPi / 6), -3.5});
    const std::complex<double> ratio = std::complex(tilted.q, tilted.u) / std::complex(upright.q, upright.u);
    EXPECT_NEAR(std::abs(ratio - std::polar(1.0, kPi / 3)), 0, 1e-6) << name;
  }
}

TEST(Polarized, TheCentralRayOfAHoleWithoutSpinIsLikeItsNeighbours) {
  const auto seen_at = [](double x) {
    return stokes_maps(small_scene(
        "sgr-a-riaf", {"black_hole.spin=0", "camera.inclination=75", fmt::format("camera.center=[{}, 0]", x)},
        1));
  };
  expect_same_maps(seen_at(0), seen_at(1e-4), 0.01);
}

TEST(Polarized, MirroringAThinDiskMirrorsItsPolarisation) {
  const auto seen_from = [](double inclination) {
    return measurement_of(small_scene("polarized/x-ray-disk",
                                      {set("camera.inclination", inclination), "disk.see_through=true"}))
        .spectrum[0]
        .janskys;
  };
  const Stokes above = seen_from(70);
  const Stokes below = seen_from(110);
  EXPECT_NEAR(below.q / above.q, 1, 1e-6);
  EXPECT_NEAR(below.u / above.u, -1, 1e-6);
}

TEST(Polarized, EachFrequencyHasTheBitsOfItsOwnRender) {
  for (const char* name : {"sgr-a-riaf", "polarized/x-ray-disk", "eht/model-4"}) {
    const double second = 0.4 * shipped(name).units.frequency;
    const Measurement both = measurement_of(
        small_scene(name, {"image.stokes=true", fmt::format("image.frequencies=[{}]", second)}));
    EXPECT_EQ(stokes_maps(both, 0),
              stokes_maps(small_scene(name, {"image.stokes=true", "image.frequencies=[]"})))
        << name;
    EXPECT_EQ(stokes_maps(both, 1),
              stokes_maps(small_scene(name, {"image.stokes=true", set("units.frequency", second)})))
        << name;
    EXPECT_NE(both.spectrum[0].janskys.i, both.spectrum[1].janskys.i);
  }
}

TEST(Polarized, AskingForStokesLeavesTheIntensityAsItIs) {
  for (const char* name : {"sgr-a-riaf", "quasar", "eht/model-4"}) {
    Rendering plain =
        render_scene(small_scene(name, {"image.stokes=false", "image.samples=adaptive"}, 8), fastest_run());
    add_measurement(plain, fastest_run());
    EXPECT_LT(map_error(stokes_maps(small_scene(name, {"image.stokes=true", "image.samples=adaptive"}, 8))[0],
                        plain.measurement.value().brightness),
              1e-12)
        << name;
  }
}

TEST(Polarized, AdaptiveSamplingFindsTheFluxOfAThinRing) {
  const auto flux_with = [](const char* samples) {
    return measurement_of(small_scene("m87-polarized",
                                      {"disk.order_gains=[0, 1, 0]", "camera.field_width=14",
                                       set("image.samples", samples)},
                                      20))
        .total_flux_jy.value_or(0);
  };
  EXPECT_NEAR(flux_with("adaptive") / flux_with("40"), 1, 0.02);
}

TEST(Polarized, TheBeamBlursEveryMapAndKeepsItsFlux) {
  const Measurement sharp = measurement_of(small_scene("m87-polarized"));
  const Rendering blurred = render_scene(small_scene("m87-polarized", {"disk.beam=20"}), fastest_run());
  const StokesMaps maps = stokes_maps(blurred.measurement.value());
  EXPECT_NEAR(blurred.measurement.value().spectrum[0].janskys.q / sharp.spectrum[0].janskys.q, 1, 1e-9);
  EXPECT_GT(map_error(maps[2], stokes_maps(sharp)[2]), 0.2);
  EXPECT_NEAR(blurred.image.find("stokes.U")->at(4, 3) / maps[2][40], 1, 1e-5);
}

/// Returns how often a hot spot's Q + iU goes around the origin in one orbit.
double loops_around_origin(double inclination) {
  const SceneSettings scene =
      small_scene("polarized/flare", {set("camera.inclination", inclination), "disk.order_gains=[1, 0]"}, 20);
  std::vector<std::complex<double>> loop;
  for (int frame = 1; frame <= 61; frame += 6) {
    const Stokes light = measurement_of(at_frame(scene, frame)).spectrum[0].janskys;
    loop.emplace_back(light.q, light.u);
    EXPECT_GT(std::abs(loop.back()), 0.5 * light.i);
  }
  double turned = 0;
  for (std::size_t i = 1; i < loop.size(); ++i) turned += std::arg(loop[i] / loop[i - 1]);
  return turned / (2 * kPi);
}

// Seen face on, the polarisation turns with the spot. From the side, the vertical field keeps its direction
// on the sky.
TEST(Polarized, AHotSpotDrawsTwoLoopsOfQAndUOnlyWhenSeenFaceOn) {
  EXPECT_NEAR(loops_around_origin(0), 2, 1e-9);
  EXPECT_NEAR(loops_around_origin(180), -2, 1e-9);
  EXPECT_NEAR(loops_around_origin(130), 0, 1e-9);
}

TEST(Polarized, AHotSpotIsSeenWhereAThinDisksSpotIs) {
  const std::vector<std::string> view = {"black_hole.spin=0.7", "camera.azimuth=50", "animation.time=0.6",
                                         "disk.order_gains=[1, 0]", "image.stokes=false"};
  std::vector<std::string> thin = view;
  thin.emplace_back(
      R"(disk={"outer_radius": 16, "order_gains": [1, 0], "hot_spots": [{"radius": 9, "size": 1, "brightness": 1e9}]})");
  const auto place_in = [](const std::vector<std::string>& keys) {
    return centroid_of(render_scene(small_scene("polarized/flare", keys, 32), fastest_run()).image);
  };
  EXPECT_LT(length(place_in(view) - place_in(thin)), 0.4);
}

TEST(Polarized, TheColorStyleShowsTheBrightnessTemperature) {
  const std::vector<std::string> view = {"camera.center=[-6, 0]", "camera.field_width=0.01"};
  const double janskys = measurement_of(small_scene("sgr-a-riaf", view, 1)).brightness[0];
  const double kelvin = janskys * 1e-26 / square(0.01 * 4.15e6 * 1476.625038 / (8180 * 3.08567758e16)) *
                        square(299792458 / 230e9) / (2 * 1.380649e-23);
  const Image image =
      render_scene(small_scene("sgr-a-riaf",
                               {view[0], view[1], "style.type=color", set("disk.white_point", 2 * kelvin),
                                "disk.contrast=2", "disk.color_temperature=6000"},
                               1),
                   fastest_run())
          .image;
  const auto at = [&](std::size_t channel) { return image.channels[channel].pixels.at(0, 0); };
  EXPECT_NEAR(0.2126 * at(0) + 0.7152 * at(1) + 0.0722 * at(2), 0.25, 1e-3);
}

TEST(Polarized, ImpossibleScenesAreRefusedWithTheirCause) {
  const auto refusal = [](const char* name, const std::string& assignment) {
    return message_from([&] { shipped(name, {assignment}); });
  };
  EXPECT_THAT(refusal("sgr-a-riaf", "disk.field=[0, 0, 0]"),
              HasSubstr("disk.field: all three weights are 0"));
  EXPECT_THAT(refusal("sgr-a-riaf", "disk.gamma_max=5"), HasSubstr("not beyond gamma_min"));
  EXPECT_THAT(refusal("sgr-a-riaf", "camera.type=pinhole"), HasSubstr("or the color style"));
  EXPECT_THAT(refusal("polarized/flare", "disk.hot_spots.0.radius=5"), HasSubstr("from the ISCO, 6,"));
  EXPECT_THAT(refusal("polarized/x-ray-disk", "units.distance=none"),
              HasSubstr("image.stokes: it is measured in janskys"));
  EXPECT_THAT(refusal("twin", "disk.atmosphere=scattering"), HasSubstr("only the reference solver"));
}

using VolumeOrders = testing::TestWithParam<std::string>;

TEST_P(VolumeOrders, AddUpToTheWholeAndHighOrdersAreFaint) {
  const auto sum_with = [](const char* gains) {
    return sum_of(
        render_scene(small_scene(GetParam(),
                                 {"style.type=flux", "image.samples=4",
                                  R"(camera={"inclination": 20, "field_width": 16, "center": [0, 0]})",
                                  set("disk.order_gains", gains)},
                                 24),
                     fastest_run())
            .image);
  };
  const double direct = sum_with("[1, 0]");
  const double first = sum_with("[0, 1, 0]");
  const double rest = sum_with("[0, 0, 1]");
  EXPECT_NEAR((direct + first + rest) / sum_with("[1]"), 1, 0.003);
  EXPECT_GT(direct, 2 * rest);
  EXPECT_GT(first, 2 * rest);
  EXPECT_GT(rest, 0);
  EXPECT_NEAR(sum_with("[3]") / sum_with("[1]"), 3, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(All, VolumeOrders, testing::Values("sgr-a-riaf", "eht/model-4", "gargantua"),
                         test_name);

// Seen from the pole, a ray turns in z once between each two crossings of the plane.
TEST(VolumeOrdersOfAThinFlow, AreThoseOfAThinDisk) {
  for (int order = 0; order < 3; ++order) {
    const std::string gains =
        std::array{"[1, 0]", "[0, 1, 0]", "[0, 0, 1, 0]"}[static_cast<std::size_t>(order)];
    for (const double x : {4.0, 5.1, 5.21, 5.6, 7.5}) {
      const std::vector<std::string> view = {
          "black_hole.spin=0",        "camera.inclination=1",      fmt::format("camera.center=[{}, 0]", x),
          "camera.hole_tilt=0",       "disk.order_gains=" + gains, "disk.scale_height=0.005",
          "disk.emissivity=power_law"};
      const bool shines = measurement_of(small_scene("m87-polarized", view, 1)).brightness[0] > 0;
      const SceneSettings plane = scene_with({view[1], "disk.inner_radius=2.1", "disk.plunging=true",
                                              "disk.outer_radius=40", "disk.see_through=true"});
      bool crosses = false;
      RayCounts counts;
      Tracer(plane.world, Isa::scalar, counts)
          .trace(std::array{Point{x, 0}}, {}, [&](std::size_t, const TracedBatch& batch) {
            crosses = std::ranges::count(std::span(batch.hits.order).first(batch.hits.count), order) > 0;
          });
      EXPECT_EQ(shines, crosses) << order << ' ' << x;
    }
  }
}

}  // namespace
}  // namespace geodesic::internal
