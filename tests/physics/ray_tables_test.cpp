// Rays solved to 40 digits, in tests/data/rays.
#include "geodesic/render/tracing/trace_points.h"
#include "geodesic/scene/scene_file.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

RayRecord record_in(const CsvRow& row) {
  const auto number = [&](const char* name) { return row.at(name).empty() ? 0 : std::stod(row.at(name)); };
  const std::map<std::string, Fate> fates = {
      {"horizon", Fate::horizon}, {"disk", Fate::disk}, {"sky", Fate::sky}};
  return {fates.at(row.at("fate")), row.at("order").empty() ? -1 : std::stoi(row.at("order")),
          number("radius"),         number("azimuth"),
          number("shift"),          number("flux"),
          number("delay"),          {number("sky_x"), number("sky_y"), number("sky_z")}};
}

using RayTable = testing::TestWithParam<std::string>;

TEST_P(RayTable, HoldsOnEveryInstructionSet) {
  const std::filesystem::path table = in_repository("tests/data/rays") / GetParam();
  const SceneSettings scene = read_scene_file(table.parent_path() / "scene.json");
  const std::vector<CsvRow> rows = rows_of(contents_of(table));
  ASSERT_FALSE(rows.empty());
  for (const CsvRow& row : rows) {
    const Point point = {std::stod(row.at("x")), std::stod(row.at("y"))};
    for (const Isa isa : available_isas()) {
      RayRecord found = trace_points(scene.world, {&point, 1}, {1, isa}).front();
      // The tables for cameras inside the horizon leave out the flux, and what depends on the origins of φ
      // and t.
      for (const auto& [name, value] : {std::pair{"azimuth", &found.azimuth},
                                        {"delay", &found.delay},
                                        {"flux", &found.flux},
                                        {"sky_x", found.sky.data()},
                                        {"sky_y", &found.sky[1]}}) {
        if (row.at(name).empty()) *value = 0;
      }
      EXPECT_LE(error_between(found, record_in(row)), std::stod(row.at("tolerance")))
          << name_of(isa) << ": " << point.x << ',' << point.y;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, RayTable, testing::ValuesIn(files_below("tests/data/rays", ".csv")), test_name);

}  // namespace
}  // namespace geodesic::internal
