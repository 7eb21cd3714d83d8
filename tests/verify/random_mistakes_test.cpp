// Makes seeded mistakes in scenes of random spins and cameras, and counts how often the fit names them.
// docs/accuracy.md quotes what this prints.
#include <fmt/ranges.h>

#include "geodesic/base/core/text.h"
#include "geodesic/base/math/random.h"
#include "geodesic/verify/compare/render_for_diff.h"
#include "support/shader_checks.h"

namespace geodesic::internal {
namespace {

constexpr Size kTrialSize = {128, 72};
constexpr std::array kMistakeTypes = {
    "field_of_view",  "inclination",       "distance",    "spin",           "inner_radius",  "outer_radius",
    "azimuth_offset", "coordinate_launch", "length_unit", "shift_exponent", "wrong_bending", "coarse_steps"};

/// A scene, and a candidate that differs from it by one mistake or two.
class Trial {
 public:
  explicit Trial(std::uint64_t seed)
      : random_(seed, 16),
        types_({kMistakeTypes.at(seed % kMistakeTypes.size())}),
        round_(seed / kMistakeTypes.size()) {
    const std::string other = kMistakeTypes.at(random_.bits() % 7);
    // A coordinate launch is all but a change in the field of view.
    const bool can_be_told_apart =
        other != types_[0] && !(has("coordinate_launch") && other == "field_of_view");
    if (random_.unit() < 0.25 && can_be_told_apart && !(is_marched() && other == "spin"))
      types_.push_back(other);
    draw_scene();
    wrong_ = given_;
    for (const std::string& type : types_) make_mistake(type);
  }

  const std::vector<std::string>& types() const { return types_; }

  SceneSettings scene() const {
    std::vector<std::string> keys = keys_of(given_, 1);
    if (round_ % 3 == 1) keys.emplace_back("solver.type=kerr_twin");
    return scene_with(keys);
  }

  /// A probe of a shader seldom gives the image order, so half of the trials go without it.
  DiffSettings settings() const {
    DiffSettings settings = data_settings("float32", true);
    settings.needs_grade = false;
    if (round_ % 2 == 1) std::erase(settings.channels, "order");
    return settings;
  }

  StoredImage candidate() {
    if (is_marched()) return marched();
    std::vector<std::string> keys = keys_of(wrong_, has("length_unit") ? 2 : 1);
    if (has("coordinate_launch")) keys.emplace_back("camera.launch=coordinate");
    if (wrong_.at("disk.inner_radius") >= isco_radius(wrong_.at("black_hole.spin")))
      keys.emplace_back("solver.type=kerr_twin");
    StoredImage stored = render_for_diff(scene_with(keys), "candidate", kTrialSize,
                                         {"flux", "radius", "azimuth", "order", "shift"}, fastest_run());
    if (has("shift_exponent"))
      change_exponent(stored.image, std::array{-2.0, -1.0, 1.0}.at(random_.bits() % 3));
    return stored;
  }

  /// Returns the largest relative error of a fitted value.
  double error_of(const std::vector<std::string>& sets) const {
    double worst = 0;
    for (const std::string& assignment : sets) {
      const std::vector<std::string> parts = split(assignment, '=');
      if (!wrong_.contains(parts[0])) continue;
      const double unit = has("length_unit") && is_length_key(parts[0]) ? 2 : 1;
      worst = std::max(worst, std::abs(unit * std::stod(parts[1]) / wrong_.at(parts[0]) - 1));
    }
    return worst;
  }

 private:
  using Values = std::map<std::string, double>;

  bool has(const std::string& type) const { return std::ranges::count(types_, type) > 0; }
  /// These mistakes are made by pinhole.frag, which has no spin.
  bool is_marched() const { return has("wrong_bending") || has("coarse_steps"); }
  static bool is_length_key(const std::string& key) {
    return key.ends_with("radius") || key.ends_with("distance") || key.ends_with("width");
  }
  double either_way(double least, double most) {
    return (random_.unit() < 0.5 ? -1 : 1) * random_.between(least, most);
  }

  void draw_scene() {
    const double spin = is_marched() ? 0 : random_.between(-0.9, 0.97);
    is_distant_ = random_.unit() < 0.25 && !is_marched() && !has("distance") && !has("coordinate_launch");
    given_ = {{"black_hole.spin", spin},
              {"camera.inclination", 90 + either_way(10, 70)},
              {"camera.azimuth", is_marched() ? 0 : random_.between(-90, 90)},
              {"disk.inner_radius", isco_radius(spin) + random_.between(0, 1.5)},
              {"disk.outer_radius", random_.between(15, 22)}};
    const double width = random_.between(45, 70);
    if (is_distant_) given_["camera.field_width"] = width;
    if (is_distant_) return;
    given_["camera.distance"] = random_.between(28, 70);
    given_["camera.vertical_fov"] = 2 * std::atan(0.3 * width / given_["camera.distance"]) / kDegree;
  }

  void make_mistake(const std::string& type) {
    if (type == "field_of_view")
      wrong_[is_distant_ ? "camera.field_width" : "camera.vertical_fov"] *= 1 + either_way(0.02, 0.3);
    if (type == "inclination") wrong_["camera.inclination"] += either_way(0.5, 8);
    if (type == "distance") wrong_["camera.distance"] *= 1 + either_way(0.02, 0.2);
    if (type == "spin")
      wrong_["black_hole.spin"] -= std::copysign(random_.between(0.05, 0.8), given_["black_hole.spin"]);
    if (type == "inner_radius") wrong_["disk.inner_radius"] *= 1 + either_way(0.05, 0.25);
    if (type == "outer_radius") wrong_["disk.outer_radius"] *= 1 + either_way(0.03, 0.2);
    if (type == "azimuth_offset") wrong_["camera.azimuth"] += either_way(2, 90);
  }

  std::vector<std::string> keys_of(const Values& values, double unit) const {
    std::vector<std::string> keys = {is_distant_ ? "camera.type=distant" : "camera.type=pinhole",
                                     unit == 1 ? "units.length=M" : "units.length=rs"};
    if (values.at("disk.inner_radius") < isco_radius(values.at("black_hole.spin")))
      keys.emplace_back("disk.plunging=true");
    for (const auto& [key, value] : values)
      keys.push_back(set(key, is_length_key(key) ? value / unit : value));
    return keys;
  }

  static void change_exponent(Image& image, double change) {
    Channel flux = *image.find("flux.Y");
    for (int i = 0; i < image.width * image.height; ++i) {
      const auto [row, column] = std::div(i, image.width);
      if (flux.at(column, row) > 0)
        flux.set(column, row,
                 flux.at(column, row) * std::pow(image.find("shift.Y")->at(column, row), change));
    }
  }

  StoredImage marched() {
    const auto from = [&](const char* uniform, const char* key, double standard) {
      return set(uniform, wrong_.at(key) - standard);
    };
    const bool is_euler = has("coarse_steps") && random_.unit() < 0.7;
    const double step = has("wrong_bending") ? 0.02
                        : is_euler           ? random_.between(0.005, 0.06)
                                             : random_.between(0.25, 0.4);
    return sample_output(
        "pinhole.frag",
        {{from("fovError", "camera.vertical_fov", 40), from("inclinationError", "camera.inclination", 75),
          from("distanceError", "camera.distance", 40), from("innerError", "disk.inner_radius", 6),
          from("outerError", "disk.outer_radius", 30), from("azimuthOffset", "camera.azimuth", 0),
          set("newtonian", has("wrong_bending")), set("euler", is_euler), set("stepSize", step)}},
        kTrialSize);
  }

  RandomSequence random_;
  std::vector<std::string> types_;
  std::uint64_t round_;  ///< The number of earlier trials that began with the same kind of mistake.
  bool is_distant_ = false;
  Values given_, wrong_;
};

TEST(RandomMistakes, TheRightCauseIsNamedAndHardlyEverAWrongOne) {
  constexpr int kTrials = 200;
  int right = 0;
  int wrong = 0;
  double worst_value = 0;
  for (std::uint64_t seed = 0; seed < kTrials; ++seed) {
    Trial trial(seed);
    const Comparison result = checked_against(trial.scene(), trial.candidate(), trial.settings());
    const std::vector<std::string> named = cause_types(result);
    const bool has_all = testing::Value(named, testing::IsSupersetOf(trial.types()));
    const bool has_other = !testing::Value(named, testing::IsSubsetOf(trial.types()));
    const double error = trial.error_of(result.fit.value().set);
    right += has_all ? 1 : 0;
    wrong += has_other ? 1 : 0;
    if (!has_other) worst_value = std::max(worst_value, error);
    if (!has_all || has_other || error > 0.01)
      fmt::print("seed {}: {} was named {}, with {}, error {:.2g}\n", seed, trial.types(), named,
                 result.fit.value().set, error);
  }
  fmt::print("of {} trials, {} have every right cause and {} a wrong one; values are within {:.2g}\n",
             kTrials, right, wrong, worst_value);
  EXPECT_GE(right, 0.95 * kTrials);
  EXPECT_LT(wrong, 0.01 * kTrials);
  EXPECT_LT(worst_value, 0.01);
}

}  // namespace
}  // namespace geodesic::internal
