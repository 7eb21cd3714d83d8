// Checks the warnings about unused keys against what the keys really do: each key of several scenes is
// changed, and the picture is rendered again.
#include <regex>

#include "geodesic/jobs/runs/output_key_usage.h"
#include "geodesic/scene/key_walk.h"
#include "geodesic/scene/shipped_scenes.h"
#include "geodesic/scene/unused_key_warnings.h"
#include "support/films.h"

namespace geodesic::internal {
namespace {

using Sets = std::vector<std::string>;

std::vector<std::string> warnings_for(const SceneSettings& scene, const Paths& outputs = {"a.png"}) {
  return unused_key_warnings(scene, keys_unused_by({outputs, {}}, scene));
}

std::vector<std::string> warnings_of_text(const std::string& text, const Sets& sets = {}) {
  return warnings_for(parse_scene(text, "s.json", overrides_of(sets)));
}

TEST(UnusedKeys, AreNamedWithTheirPlaceAndTheReason) {
  EXPECT_THAT(warnings_of_text(R"({"disk": {"opacity": 0.5}})"),
              ElementsAre("s.json:1:11: disk.opacity has no effect, because only the color style uses it"));
  EXPECT_THAT(warnings_of_text("{}", {"disk.temperature=9000"}),
              ElementsAre(HasSubstr("--set disk.temperature=9000: disk.temperature has no effect")));
  EXPECT_THAT(
      warnings_of_text(
          R"({"style": {"type": "flux"}, "sky": {"layers": [{"type": "image", "file": "missing.exr"}]}})"),
      ElementsAre(HasSubstr("sky.layers has no effect, because only the color style shows the sky")));
  EXPECT_THAT(warnings_of_text("{}", {"style.ink=#ff0000", "style.theme=cream"}),
              ElementsAre(HasSubstr("style.ink has no effect, because a later --set drops it")));
}

TEST(UnusedKeys, ADefaultValueDrawsAWarningOnlyFromSet) {
  EXPECT_THAT(warnings_of_text(R"({"disk": {"opacity": 1}})"), ElementsAre());
  EXPECT_THAT(warnings_of_text("{}", {"disk.opacity=1"}), ElementsAre(HasSubstr("disk.opacity")));
  EXPECT_THAT(warnings_of_text(scene_json(SceneSettings())), ElementsAre());
}

TEST(UnusedKeys, AFileMayHoldKeysForOtherFormats) {
  EXPECT_THAT(warnings_of_text(R"({"output": {"jpeg_quality": 50}})"), ElementsAre());
  const SceneSettings scene = scene_with({"output.jpeg_quality=50"});
  EXPECT_THAT(warnings_for(scene), ElementsAre(HasSubstr("no output is a JPEG file")));
  EXPECT_THAT(warnings_for(scene, {"a.png", "b.JPG"}), ElementsAre());
}

TEST(UnusedKeys, TracksCaptionsAndPanelsCanGiveAKeyItsEffect) {
  const std::string bloom = R"({"style": {"type": "color"}, "finish": {"bloom_size": 0.01}})";
  const std::string track =
      R"(animation.tracks=[{"key": "finish.bloom", "keyframes": [{"time": 0, "value": 0}, {"time": 1, "value": 0.1}]}])";
  EXPECT_THAT(warnings_of_text(bloom), ElementsAre(HasSubstr("finish.bloom_size")));
  EXPECT_THAT(warnings_of_text(bloom, {track}), ElementsAre());
  EXPECT_THAT(warnings_of_text("{}", {track}), ElementsAre(HasSubstr("finish.bloom has no effect")));
  EXPECT_THAT(warnings_of_text(bloom, {R"(finish.captions.0.text={finish.bloom_size})"}), ElementsAre());
  const std::string figure =
      R"({"disk": {"opacity": 0.5}, "style": {"type": "figure", "layers": [{"type": "raster", "channel": "picture"}]}})";
  EXPECT_THAT(warnings_of_text(figure), ElementsAre(HasSubstr("disk.opacity")));
  EXPECT_THAT(warnings_of_text(figure, {"style.layers.0.scene.style.type=color"}), ElementsAre());
}

TEST(UnusedKeys, ABeamNeedsALayerThatItBlurs) {
  const std::string figure = R"({"style": {"type": "figure", "beam": 2}})";
  EXPECT_THAT(warnings_of_text(figure), ElementsAre(HasSubstr("style.beam")));
  EXPECT_THAT(warnings_of_text(figure, {R"(style.layers=[{"type": "raster"}])"}), ElementsAre());
}

TEST(UnusedKeys, AFigureUsesOnlyWhatItsLayersRead) {
  const std::string figure = R"({"black_hole": {"spin": 0.5}, "style": {"type": "figure", "panels": [
      {"scene": {"black_hole": {"spin": 0.9}}}, {"scene": {"camera": {"inclination": 30}}}]}})";
  EXPECT_THAT(warnings_of_text(figure), ElementsAre());
  EXPECT_THAT(warnings_of_text(figure, {"style.panels.1.scene.black_hole.spin=0"}),
              ElementsAre(HasSubstr("1:17: black_hole.spin has no effect, because each panel or layer")));
  EXPECT_THAT(warnings_of_text(figure, {"style.panels.0.scene.disk.outer_radius=20"}),
              ElementsAre(HasSubstr("style.panels.0.scene.disk.outer_radius has no effect")));
  EXPECT_THAT(warnings_of_text(figure, {R"(style.layers=[{"type": "deflection"}])"}),
              ElementsAre(HasSubstr("style.panels.1.scene.camera.inclination has no effect")));
}

TEST(UnusedKeys, NoShippedSceneHasOne) {
  ASSERT_GE(shipped_scene_names().size(), 40);
  for (const std::string& name : shipped_scene_names()) {
    const SceneSettings scene = read_scene_file(name);
    EXPECT_THAT(warnings_for(scene), ElementsAre()) << name;
    EXPECT_THAT(warnings_for(parse_scene(scene_json(scene), "resolved", {}, scene.folder), {"a.exr"}),
                ElementsAre())
        << name;
  }
}

/// Returns another value for the key as JSON, or "" for a key that this test does not change.
std::string other_value(const Field& field) {
  if (field.items || field.kind == FieldKind::text || field.kind == FieldKind::changes) return "";
  const FieldValue value = field.get();
  const std::vector<std::string>& words = field.info.words;
  const Range& range = field.info.range;
  const auto moved = [&](double number) {
    const double step = field.kind == FieldKind::integer ? std::max(1.0, round(number / 2))
                        : number != 0                    ? abs(number) * 0.37
                                                         : std::min(0.37 * (range.max - range.min), 7.0);
    return number - step > range.min ? number - step : std::min(number + step, range.max);
  };
  if (field.kind == FieldKind::flag) return std::get<bool>(value) ? "false" : "true";
  if (field.kind == FieldKind::color) return "#30c060";
  if (field.kind == FieldKind::word)
    return words[std::get<std::string>(value) == words.back() ? 0 : words.size() - 1];
  if (field.kind == FieldKind::words) return fmt::format(R"(["{}"])", words.back());
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", moved(*number));
  const auto* numbers = std::get_if<std::vector<double>>(&value);
  if (numbers == nullptr) return fmt::format("{}", std::clamp(8.0, range.min, range.max));
  std::vector<double> list = *numbers;
  if (list.empty()) return "";
  list[0] = moved(list[0]);
  return Json(list).dump();
}

struct KeyExperiment {
  std::string name;
  Sets scene;
  /// Matches the keys that leave this small picture unchanged, but rightly draw no warning.
  std::string subtle_keys;
};

class EveryKey : public testing::TestWithParam<KeyExperiment> {};

TEST_P(EveryKey, DrawsAWarningIfAndOnlyIfItChangesNothing) {
  Sets base = {"image.width=16", "image.height=12"};
  base.insert(base.end(), GetParam().scene.begin(), GetParam().scene.end());
  const auto hash_of = [](const SceneSettings& scene) {
    return pixel_hash(render_scene(scene, fastest_run()).image);
  };
  const std::string text = scene_json(scene_with(base));
  const std::string original = hash_of(parse_scene(text, "base"));
  // These keys act on a data channel, a longer ray, another moment, another shape of picture or another
  // layer. A legend or a scale bar that cannot be drawn gets its warning from the render.
  const std::regex subtle(
      "units.length|camera.(azimuth|min_horizontal_fov|safe_area)|annotations.(legend|scale_bar)|solver.max_"
      "steps|animation.(time|duration)|output."
      "(exr_.*|color_space)|sky.("
      "blend_space|layers.*.blend)|" +
      GetParam().subtle_keys);
  std::map<bool, int> counts;
  for_each_key(parse_scene(text, "base"), [&](const std::string& path, const Field& field) {
    const std::string assignment = path + '=' + other_value(field);
    SceneSettings scene;
    if (assignment.ends_with('=') ||
        !message_from([&] { scene = parse_scene(text, "base", overrides_of({assignment})); }).empty())
      return;
    const auto names_it = [&](const std::string& warning) { return warning.starts_with("--set"); };
    const bool is_warned = std::ranges::any_of(warnings_for(scene, {"a.exr"}), names_it);
    if (!is_warned && std::regex_match(path, subtle)) return;
    ++counts[is_warned];
    EXPECT_EQ(is_warned, hash_of(scene) == original) << assignment;
  });
  EXPECT_GE(counts[true], 30);
  EXPECT_GE(counts[false], 2);
}

const std::string kSmallPlate = R"(style={"density": 2, "paper_spacing": 5, "saturation": 0.2})";
const std::string kCloseCamera = R"(camera={"type": "pinhole", "distance": 25, "vertical_fov": 60})";
const std::string kAllLayers =
    R"(sky.layers=[{"type": "test"}, {"type": "nebula", "octaves": 2}, {"type": "stars", "count": 300, "flare_magnitude": 9},
    {"type": "galaxy", "size": 40}, {"type": "sun", "size": 20}, {"type": "planet", "size": 15}, {"type": "scatter", "count": 40, "sizes": [5, 9]}])";

/// Only the keys outside `style` are of interest here, as far as they reach the layer.
KeyExperiment figure_of(const std::string& name, const std::string& type, const std::string& keys = "") {
  return {"Figure" + name,
          {fmt::format(R"(style={{"type": "figure", "layers": [{{"type": "{}"{}}}]}})", type, keys),
           "image.width=200", "disk.outer_radius=20", "black_hole.spin=0.5"},
          "style.*|black_hole.present|animation.*|disk.order_gains"};
}

INSTANTIATE_TEST_SUITE_P(
    UnusedKeys, EveryKey,
    testing::Values(
        KeyExperiment{"Plate", {kSmallPlate}, "print.polarity|animation.(start|travel_time)|style.arc_style"},
        KeyExperiment{"Flux", {"style.type=flux", "image.samples=1"}, ""},
        KeyExperiment{"Halftone",
                      {"halftone.type=error_diffusion", "print.dots=50", "image.samples=1"},
                      "style.max_order|print.(paper|orientation|margin|polarity)"},
        KeyExperiment{
            "Color", {"style.type=color", kCloseCamera, "disk.outer_radius=15", "image.samples=1"}, ""},
        KeyExperiment{
            "Sky",
            {"style.type=color", kCloseCamera, "black_hole.present=false", kAllLayers, "image.samples=1"},
            "style.background|sky.layers.(1.overshoot|2.(flare_magnitude|.*_"
            "size))"},
        KeyExperiment{"Artistic",
                      {"style.type=color", kCloseCamera, "solver.type=artistic",
                       R"(sky.layers=[{"type": "test"}])", "image.samples=1"},
                      "camera.(inclination|hole_tilt)|style.(white_balance|background)"},
        KeyExperiment{"Volume",
                      {"style.type=flux", "disk.type=volume", "image.samples=1"},
                      "disk.seed|animation.travel_time"},
        KeyExperiment{"Riaf",
                      {"style.type=flux", "disk.type=riaf", "camera.field_width=30",
                       R"(units={"mass": 4e6, "distance": 8000})", "image.samples=1"},
                      ""},
        KeyExperiment{"Atmosphere",
                      {"style.type=flux", "disk.atmosphere=scattering",
                       R"(units={"mass": 10, "distance": 8000})", "image.samples=1", "image.stokes=true"},
                      ""},
        KeyExperiment{"NoDisk",
                      {"style.type=color", kCloseCamera, "disk.type=none", R"(sky.layers=[{"type": "test"}])",
                       "image.samples=1"},
                      "camera.(inclination|hole_tilt)|style.(white_balance|background)"},
        figure_of("Shadow", "shadow"), figure_of("Isoradials", "isoradials"),
        figure_of("Isophotes", "isophotes"), figure_of("Rays", "rays"),
        figure_of("Raster", "raster", R"(, "dpi": 10)"), figure_of("FluxProfile", "flux_profile"),
        figure_of("Deflection", "deflection"), figure_of("LineProfile", "line_profile", R"(, "samples": 16)"),
        figure_of("Spectrum", "spectrum", R"(, "samples": 16)"), figure_of("SpinAxis", "spin_axis"),
        KeyExperiment{"Table", {"style.type=table"}, ""},
        KeyExperiment{"InverseMap",
                      {"style.type=inverse_map", "style.max_order=0", "disk.outer_radius=10"},
                      "camera.(field_width|center)|disk.see_through"},
        KeyExperiment{"System",
                      {"style.type=color", "disk.type=none", kCloseCamera,
                       R"(system={"bodies": [{"type": "binary"}], "duration": 200})", "animation.start=100",
                       R"(sky.layers=[{"type": "test"}])", "image.samples=1"},
                      "style.(white_balance|gravity_.*|background)|animation.(fps|speed)|system.(bodies.0.("
                      "position|velocity)|duration|unsafe_start)"}),
    [](const testing::TestParamInfo<KeyExperiment>& experiment) { return experiment.param.name; });

}  // namespace
}  // namespace geodesic::internal
