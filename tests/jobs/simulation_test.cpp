// Tests the disk `grmhd`, on dumps that the tests write.
#include <Eigen/Core>

#include <regex>

#include "dump_writer.h"
#include "geodesic/jobs/files/open_scene.h"
#include "geodesic/jobs/files/part_files.h"
#include "geodesic/jobs/runs/file_request.h"
#include "geodesic/physics/simulation/dump.h"
#include "support/stokes.h"

namespace geodesic::internal {
namespace {

using Assignments = std::vector<std::string>;

/// A scene of the dump `dump.h5`, in a folder of its own.
class SimulationScene : public testing::Test {
 protected:
  SceneSettings scene(const Assignments& assignments = {}) const {
    return read_scene_file(file, overrides_of(assignments));
  }

  StokesMaps maps_of(const DumpContents& dump, const Assignments& assignments = {}) const {
    dump.write(folder / "dump.h5");
    return stokes_maps(scene(assignments));
  }

  std::string refusal_of(const DumpContents& dump, const Assignments& assignments = {}) const {
    return message_from([&] { maps_of(dump, assignments); });
  }

  static DumpContents small_torus(double time = 0) {
    return torus_dump({.size = {24, 16, 6}, .outer_radius = 20, .time = time});
  }

  void write_series() const {
    for (const int number : {8, 9, 10, 12})
      small_torus(10 * number).write(folder / fmt::format("dump_{:02}.h5", number));
    folder.write("dump_11.h5.part", "");
  }

  void write(const Assignments& assignments, const Paths& outputs) const {
    render_to_files(scene(assignments), {outputs, fastest_run()});
  }

  Scratch folder;
  std::string file = folder.write("scene.json", R"({
    "camera": {"inclination": 60, "azimuth": 70, "field_width": 24, "center": [0, 0]},
    "disk": {"type": "grmhd", "file": "dump.h5", "mass_unit": 3e26, "r_high": 3},
    "units": {"mass": 6.5e9, "distance": 16.8e6}, "style": {"type": "flux"}, "image": {"width": 10, "height": 10, "stokes": true}})");
};

constexpr double kFlowSpin = 0.6;

/// The metric in ingoing Kerr-Schild coordinates.
Eigen::Matrix4d kerr_schild(double r, double theta) {
  const double sin2 = square(std::sin(theta));
  const double sigma = r * r + square(kFlowSpin * std::cos(theta));
  const Eigen::Vector4d null(1, 1, 0, -kFlowSpin * sin2);
  Eigen::Matrix4d flat = Eigen::Vector4d(-1, 1, sigma, (r * r + square(kFlowSpin)) * sin2).asDiagonal();
  flat(1, 3) = flat(3, 1) = -kFlowSpin * sin2;
  return flat + 2 * r / sigma * null * null.transpose();
}

/// The gas of kFlowKeys outside the ISCO, in code units for a mass unit of 1e26 g and equal temperatures of
/// ions and electrons.
GasPoint flow_at(double r, double theta, double phi) {
  const double gap = std::sqrt(1 - square(kFlowSpin));
  const double azimuth = phi - kFlowSpin / (2 * gap) * std::log((r - 1 - gap) / (r - 1 + gap));
  const double flow = 1e3 * r * std::exp(-square(1 / std::tan(theta) / 0.5) / 2);
  const double spot =
      3e4 * std::exp(-(r * r + 81 - 18 * r * std::sin(theta) * std::cos(azimuth - 120 * kDegree)) / (2 * 4));
  const double unit = 1e26 / std::pow(6.5e9 * 147662.5038, 3);
  const double density = (flow + spot) * 1.6735328e-24 / unit;
  const double strength = std::sqrt(2 * (flow + spot) * 1.6726219e-24 / (6 * r * 0.05) / unit);

  const Eigen::Matrix4d g = kerr_schild(r, theta);
  const auto unit_vector = [&](const Eigen::Vector4d& v) -> Eigen::Vector4d {
    return v / std::sqrt(std::abs(v.dot(g * v)));
  };
  const Eigen::Vector4d u = unit_vector({1, 0, 0, 1 / (std::pow(r, 1.5) + kFlowSpin)});
  const double delta = r * r - 2 * r + square(kFlowSpin);
  const Eigen::Vector4d outwards = unit_vector({2 * r / delta, 1, 0, kFlowSpin / delta});
  const Eigen::Vector4d direction = (0.3 + std::cos(theta)) * outwards -
                                    std::sin(theta) * unit_vector({0, 0, 1, 0}) -
                                    0.7 * unit_vector({0, 0, 0, 1});
  const Eigen::Vector4d b = strength * unit_vector(direction + direction.dot(g * u) * u);
  const Eigen::Vector4d field = b * u[0] - u * b[0];
  const double shift = g(0, 1) / g(1, 1);
  // At R = 1, the internal energy is 4.5 nkT.
  return {density,
          4.5 * density * 1.380649e-16 * 2e11 / (1.6726219e-24 * square(2.99792458e10)),
          {u[1] + shift * u[0], u[2], u[3]},
          {field[1], field[2], field[3]}};
}

const std::string kFlowKeys =
    R"(disk={"type": "riaf", "density": 1e3, "density_index": 1, "temperature": 2e11, "temperature_index": 0,
    "scale_height": 0.5, "beta": 0.05, "field": [0.3, 1, -0.7], "outer_radius": 16,
    "hot_spots": [{"radius": 9, "size": 2, "azimuth": 120, "density": 3e4, "temperature": 2e11}]})";

TEST_F(SimulationScene, ADumpOfTheAnalyticFlowGivesItsImageInMksAndFmks) {
  // These rays stay outside the ISCO.
  const Assignments view = {"camera.inclination=35",
                            "camera.field_width=9",
                            "image.height=6",
                            "image.width=6",
                            "image.samples=1",
                            "animation.travel_time=false",
                            set("black_hole.spin", kFlowSpin)};
  for (const bool is_funky : {false, true}) {
    const DumpContents dump = dump_of({.size = {40, 64, 48},
                                       .is_funky = is_funky,
                                       .spin = kFlowSpin,
                                       .inner_radius = 4,
                                       .outer_radius = 16},
                                      flow_at);
    Assignments keys = view;
    keys.emplace_back(is_funky ? "camera.center=[11, 2]" : "camera.center=[1, -11.5]");
    Assignments as_flow = keys;
    as_flow.push_back(kFlowKeys);
    keys.insert(keys.end(), {"disk.mass_unit=1e26", "disk.r_high=1", "disk.sigma_cut=1000"});
    expect_same_maps(maps_of(dump, keys), stokes_maps(scene(as_flow)), 0.007);
  }
}

TEST_F(SimulationScene, ATwoDimensionalDumpIsTheSameAtEveryAzimuth) {
  DumpContents flat = torus_dump({.size = {24, 16, 1}, .outer_radius = 20});
  DumpContents repeated = small_torus();
  for (std::size_t i = 0; i < repeated.primitives.size(); ++i)
    repeated.primitives[i] = flat.primitives[i / 48 * 8 + i % 8];
  const StokesMaps expected = maps_of(repeated);
  expect_same_maps(maps_of(flat, {"camera.azimuth=-100"}), expected, 1e-3);
  flat.shape = {24, 16, 8};
  flat.header["/header/geom/dx3"] = 0.01;
  expect_same_maps(maps_of(flat), expected, 1e-3);
}

TEST_F(SimulationScene, ACellAcrossThePoleIsTheOneHalfATurnAway) {
  // The first row of cells is centred 20° from the pole, and only its half around φ = 0 has a field. A ray
  // near the pole on the other side gets light from across it alone.
  const DumpContents dump =
      dump_of({.size = {8, 8, 4}, .is_funky = false, .spin = 0, .inner_radius = 10, .outer_radius = 20},
              [](double, double, double phi) {
                return GasPoint{1, 0.1, {}, {0, std::cos(phi) > 0 ? 0.001 : 0.0, 0}};
              });
  const auto seen_from = [&](double azimuth) {
    return maps_of(dump,
                   {"camera.inclination=3", "camera.field_width=0.01", set("camera.azimuth", azimuth)})[0][0];
  };
  EXPECT_GT(seen_from(180), 1e-3 * seen_from(0));
  EXPECT_GT(seen_from(0), seen_from(180));
}

TEST_F(SimulationScene, TheFormsThatWritersUseAllGiveTheSameBits) {
  const StokesMaps expected = maps_of(small_torus());
  DumpContents other = small_torus();
  other.is_compressed = other.has_variable_strings = true;
  other.header["/header/metric"] = Assignments{"FMKS "};
  other.header["/header/geom/mmks/Rout"] = other.header.extract("/header/geom/mmks/r_out").mapped();
  EXPECT_EQ(maps_of(other), expected);

  DumpContents renamed = small_torus();
  renamed.header.clear();
  for (const auto& [name, value] : small_torus().header)
    renamed.header[std::regex_replace(name, std::regex("mmks"), "fmks")] = value;
  renamed.header.erase("/header/prim_names");
  EXPECT_EQ(maps_of(renamed), expected);

  DumpContents wider = small_torus();
  wider.header["/header/prim_names"] = Assignments{"KEL", "RHO", "UU", "U1", "U2", "U3", "B1", "B2", "B3"};
  wider.shape.back() = 9;
  for (std::size_t i = 0; i < wider.primitives.size(); i += 9)
    wider.primitives.insert(wider.primitives.begin() + static_cast<std::ptrdiff_t>(i), NAN);
  EXPECT_EQ(maps_of(wider), expected);
}

TEST_F(SimulationScene, TheKeysOfTheGasDoWhatTheySay) {
  const StokesMaps plain = maps_of(small_torus());
  DumpContents reversed = small_torus();
  for (std::size_t i = 0; i < reversed.primitives.size(); ++i)
    reversed.primitives[i] *= i % 8 < 5 ? 1.0F : -1.0F;
  const StokesMaps by_key = stokes_maps(scene({"disk.reverse_field=true"}));
  const auto flux_with = [&](const std::string& assignment) {
    return measurement_of(scene({assignment})).total_flux_jy.value_or(0);
  };
  const double flux = flux_with("disk.sigma_cut=1");
  for (const char* dimmer : {"disk.r_high=20", "disk.r_low=5", "disk.beta_crit=0.01", "disk.sigma_cut=0.02",
                             "disk.outer_radius=4"})
    EXPECT_LT(flux_with(dimmer), 0.99 * flux) << dimmer;
  expect_same_maps(plain, stokes_maps(scene({"disk.sampling=6"})), 0.004);
  EXPECT_EQ(maps_of(reversed), by_key);
  EXPECT_GT(map_error(by_key[3], plain[3]), 0.1);
}

TEST_F(SimulationScene, EmptyCellsAreNoError) {
  DumpContents dump = small_torus();
  for (std::size_t i = 0; i < dump.primitives.size(); i += 88)
    std::fill_n(&dump.primitives[i], i % 16 == 0 ? 8 : 2, 0.0F);
  for (const std::vector<double>& map : maps_of(dump))
    EXPECT_TRUE(std::ranges::all_of(map, [](double value) { return std::isfinite(value); }));
}

TEST_F(SimulationScene, TheSpinComesFromTheDump) {
  small_torus().write(folder / "dump.h5");
  EXPECT_EQ(scene().world.black_hole.spin, 0.9375);
  EXPECT_THAT(
      refusal_of(small_torus(), {"black_hole.spin=0.94"}),
      AllOf(HasSubstr("black_hole.spin: 0.94 contradicts"), HasSubstr("dump.h5, whose spin is 0.9375")));
}

TEST_F(SimulationScene, ADatasetThatIsMissingOrWrongIsNamed) {
  for (const auto& [name, value] : small_torus().header) {
    DumpContents dump = small_torus();
    dump.header.erase(name);
    if (name == "/header/prim_names") continue;
    EXPECT_THAT(refusal_of(dump), HasSubstr("dump.h5: " + name + ": this dataset is missing"));
  }
  const auto refusal_with = [&](const std::string& name, const DumpContents::Value& value) {
    DumpContents dump = small_torus();
    dump.header[name] = value;
    return refusal_of(dump);
  };
  EXPECT_THAT(refusal_with("/header/metric", Assignments{"MKS3"}),
              HasSubstr(R"(the metric "MKS3" is unknown)"));
  EXPECT_THAT(refusal_with("/header/metric", 1.0), HasSubstr("/header/metric: it does not hold text"));
  EXPECT_THAT(refusal_with("/header/n1", Assignments{"24"}),
              HasSubstr("/header/n1: it does not hold numbers"));
  EXPECT_THAT(refusal_with("/header/n2", 17.0),
              HasSubstr("/prims: its shape is [24, 16, 6, 8], but the header asks for 24x17x6"));
  EXPECT_THAT(refusal_with("/header/geom/mmks/a", 1.0), HasSubstr("/header/geom/mmks/a: 1 is outside"));
  EXPECT_THAT(refusal_with("/header/geom/dx1", std::nan("")),
              HasSubstr("/header/geom/dx1: it is not finite"));
  EXPECT_THAT(refusal_with("/header/prim_names", Assignments{"RHO", "P"}),
              HasSubstr("no variable of /prims is named UU"));
}

TEST_F(SimulationScene, AFileThatIsNoWholeDumpIsRefused) {
  EXPECT_THAT(message_from([&] { scene(); }),
              AllOf(HasSubstr("scene.json:3:"), HasSubstr("dump.h5: cannot read")));
  DumpContents dump = small_torus();
  dump.write(folder / "dump.h5");
  std::filesystem::resize_file(folder / "dump.h5", std::filesystem::file_size(folder / "dump.h5") - 1000);
  EXPECT_THAT(message_from([&] { scene(); }), AllOf(HasSubstr("dump.h5"), HasSubstr("truncated")));
  EXPECT_THAT(message_from([&] { scene({"disk.file=scene.json"}); }),
              HasSubstr("not a whole and readable HDF5 file"));
  dump.primitives[((3 * 16 + 2) * 6 + 1) * 8 + 6] = NAN;
  dump.primitives.back() = INFINITY;
  EXPECT_THAT(refusal_of(dump),
              AllOf(HasSubstr("dump.h5: /prims: B2 of cell [3, 2, 1] is NaN"), HasSubstr("2 of 2304")));
  dump.shape.clear();
  EXPECT_THAT(refusal_of(dump), HasSubstr("/prims: this dataset is missing"));
  for (const char* side : {"/header/n1", "/header/n2", "/header/n3"}) dump.header[side] = 1000.0;
  EXPECT_THAT(refusal_of(dump), HasSubstr("1000x1000x1000 cells are past the limit of 268435456"));
}

TEST_F(SimulationScene, TheTotalFluxIsMetAtLittleCost) {
  small_torus().write(folder / "dump.h5");
  for (const double flux : {1e-4, 0.5, 4.0}) {
    const Rendering solved = render_scene(
        scene({set("disk.total_flux", flux), "image.width=64", "image.height=64"}), fastest_run());
    EXPECT_NEAR(solved.measurement.value().total_flux_jy.value_or(0) / flux, 1, 1e-3);
    EXPECT_LT(solved.rays, 4 * 64 * 64) << flux;
  }
}

TEST_F(SimulationScene, TheSolvedUnitGivesTheSamePicture) {
  small_torus().write(folder / "dump.h5");
  const Rendering solved = render_scene(scene({"disk.total_flux=0.5"}), fastest_run());
  const SceneSettings given =
      scene({set("disk.mass_unit", solved.scene.world.disk->mass_unit()->grams().value_or(0))});
  EXPECT_EQ(pixel_hash(render_scene(given, fastest_run()).image), pixel_hash(solved.image));
  EXPECT_THAT(refusal_of(small_torus(), {"disk.total_flux=1e9", "image.width=3", "image.height=3"}),
              HasSubstr("no mass unit was found that gives 1000000000 Jy"));
  EXPECT_THAT(refusal_of(small_torus(), {"disk.mass_unit=auto"}),
              HasSubstr("a simulation has no scale of its own"));
}

TEST_F(SimulationScene, PartsOfAFrameFindTheSameUnit) {
  small_torus().write(folder / "dump.h5");
  const SceneSettings tall = scene({"disk.total_flux=0.5", "image.width=3", "image.height=40",
                                    "camera.field_width=2", "disk.beam=5", R"(image.channels=["fate"])"});
  for (const int part : {0, 1})
    save_part(render_part(tall, fastest_run(), {part, 2}), {part, 2}, folder / fmt::format("{}.exr", part));
  Rendering merged = merge_parts(gather_parts({folder / "0.exr", folder / "1.exr"}), fastest_run());
  const Rendering whole = render_scene(tall, fastest_run());
  EXPECT_EQ(pixel_hash(merged.image), pixel_hash(whole.image));
  add_measurement(merged, fastest_run());
  EXPECT_EQ(stokes_maps(merged.measurement.value()), stokes_maps(whole.measurement.value()));
}

TEST_F(SimulationScene, TheTotalFluxIsThatOfAllImageOrders) {
  small_torus().write(folder / "dump.h5");
  const auto flux_of = [&](const char* gains) {
    return measurement_of(scene({"disk.total_flux=0.5", set("disk.order_gains", gains)}))
        .total_flux_jy.value_or(0);
  };
  EXPECT_NEAR(flux_of("[1, 0]") + flux_of("[0, 1]"), 0.5, 2e-3);
  EXPECT_THAT(refusal_of(small_torus(), {"disk.total_flux=0.5", "disk.sigma_cut=1e-6"}),
              HasSubstr("no gas shines"));
}

TEST_F(SimulationScene, ASeriesGivesALightCurveWithTheUnitOfItsFirstDump) {
  write_series();
  const Assignments series = {"disk.file=dump_##.h5", "disk.total_flux=0.5"};
  write(series, {folder / "curve.csv", folder / "frame-#.fits"});
  const std::vector<CsvRow> rows = rows_of(contents_of(folder / "curve.csv"));
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[3].at("time"), "120");
  EXPECT_NEAR(std::stod(rows[3].at("seconds")) / (120 * 6.5e9 * 4.925491e-6), 1, 1e-6);
  EXPECT_NEAR(std::stod(rows[0].at("I")), 0.5, 5e-4);
  EXPECT_GT(std::abs(std::stod(rows[3].at("I")) - 0.5), 0.005);
  // A frame alone, reopened from its file, is the same.
  const Rendering alone = render_scene(open_scene(folder / "frame-4.fits", {}), fastest_run());
  EXPECT_EQ(alone.measurement.value().spectrum[0].janskys.q, std::stod(rows[3].at("Q")));
  const SceneSettings single =
      scene({"disk.file=dump_12.h5",
             set("disk.mass_unit", alone.scene.world.disk->mass_unit()->grams().value_or(0))});
  EXPECT_EQ(pixel_hash(render_scene(single, fastest_run()).image), pixel_hash(alone.image));
  std::filesystem::remove(folder / "dump_08.h5");
  EXPECT_THAT(message_from([&] { open_scene(folder / "frame-2.fits"); }),
              HasSubstr("dump_08.h5: cannot read"));
}

TEST_F(SimulationScene, KeysChooseAmongTheDumpsOfASeries) {
  write_series();
  const auto times_with = [&](Assignments keys) {
    keys.insert(keys.begin(), "disk.file=dump_%02d.h5");
    const SceneSettings film = scene(keys);
    std::vector<double> times(static_cast<std::size_t>(film.animation.frame_count().value_or(0)));
    for (int frame = 0; double& time : times)
      time = at_frame(film, ++frame).world.disk->dumps()->current->header().time;
    return times;
  };
  EXPECT_THAT(times_with({"animation.fps=29.97"}), ElementsAre(80, 90, 100, 120));
  EXPECT_THAT(times_with({"disk.first_dump=9", "disk.last_dump=11"}), ElementsAre(90, 100));
  EXPECT_THAT(times_with({"disk.dump_step=3"}), ElementsAre(80, 120));
  EXPECT_THAT(message_from([&] { times_with({"disk.first_dump=7"}); }), HasSubstr("dump_07.h5: cannot read"));
  EXPECT_THAT(message_from([&] { times_with({"disk.file=dump_###.h5"}); }),
              HasSubstr("number 7 would be dump_007.h5"));
  EXPECT_THAT(message_from([&] { times_with({"disk.last_dump=3"}); }), HasSubstr("none of its 4 files"));
  small_torus().write(folder / "run#3.h5");
  EXPECT_FALSE(scene({"disk.file=run#3.h5"}).animation.is_film());
}

TEST_F(SimulationScene, ABadDumpLateInASeriesLeavesTheOldLightCurve) {
  write_series();
  folder.write("curve.csv", "old");
  DumpContents bad = small_torus();
  bad.primitives[0] = NAN;
  bad.write(folder / "dump_12.h5");
  EXPECT_THAT(message_from([&] { write({"disk.file=dump_##.h5"}, {folder / "curve.csv"}); }),
              HasSubstr("dump_12.h5: /prims: RHO of cell [0, 0, 0]"));
  folder.write("dump_12.h5", "");
  EXPECT_THAT(message_from([&] {
                write({"disk.file=dump_##.h5"}, {folder / "curve.csv", folder / "frame-#.png"});
              }),
              HasSubstr("dump_12.h5"));
  EXPECT_THAT(message_from([&] { check_named_files(scene({"disk.file=dump_##.h5"})); }),
              HasSubstr("dump_12.h5"));
  EXPECT_EQ(contents_of(folder / "curve.csv"), "old");
  EXPECT_FALSE(std::filesystem::exists(folder / "frame-1.png"));
}

TEST_F(SimulationScene, NoOutputMayReplaceADumpOfTheSeries) {
  write_series();
  std::filesystem::create_symlink(folder / "dump_10.h5", folder / "curve.csv");
  EXPECT_THAT(message_from([&] { write({"disk.file=dump_##.h5"}, {folder / "curve.csv"}); }),
              HasSubstr("a dump of disk.file"));
}

}  // namespace
}  // namespace geodesic::internal
