// Renders random scenes. They are drawn from the field tables, so a new key is covered as soon as it is
// declared.
#include <map>

#include "geodesic/base/math/random.h"
#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/physics/geodesics/reference_solver.h"
#include "geodesic/render/styles/color/color_style.h"
#include "geodesic/render/styles/figure/figure_style.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

/// Keys that set only how long a render takes are kept small, and always set.
const std::map<std::string, Range> kSmall = {
    {"image.width", {1, 14}},         {"image.height", {1, 9}},
    {"image.samples", {1, 3}},        {"style.density", {1, 4}},
    {"style.parcels", {0, 3000}},     {"style.max_order", {0, 2}},
    {"style.paper_spacing", {2, 61}}, {"layer.count", {1, 60}},
    {"disk.particles", {0, 50}},      {"animation.shutter_samples", {1, 2}},
    {"system.debris", {2, 20}},       {"system.duration", {0, 300}},
    {"tendex.count", {2, 5}},         {"halftone.iterations", {1, 3}},
    {"print.dots", {1, 200}},         {"style.width", {60, 180}},
    {"figure.dpi", {10, 30}},         {"figure.samples", {16, 40}},
    {"system.strands", {0, 3}},       {"figure.steps", {2, 5}},
    {"figure.resolution", {4, 12}}};

/// These keys keep their defaults, because they can make rays fail on purpose or have their own tests.
const std::vector<std::string> kLeftAlone = {"solver.max_steps", "animation.tracks", "finish.captions"};

class RandomScene {
 public:
  explicit RandomScene(std::uint64_t seed) : random_(seed, 0) {}

  std::string scene() {
    SceneSettings scene;
    const bool is_system = random_.unit() < 0.15;
    for (const Section& section : sections_of(scene)) {
      const bool is_rare = section.key == "halftone" || section.key == "animation" || section.key == "print";
      if (section.key == "system" ? is_system : !is_rare || random_.unit() < 0.25) fill(section, section.key);
    }
    if (scene.style->info().is_page || (is_system && !scene.system.bodies.empty()))
      scene.style = ColorStyle();
    if (!scene.system.bodies.empty()) scene.world = {{}, scene.world.camera, NoDisk(), ReferenceSolver()};
    return scene_json(scene);
  }

  std::string figure() {
    SceneSettings scene;
    scene.image.width = 60;
    for (const Section& section : sections_of(scene)) {
      if (section.key == "style") fill(*section.find_kind(FigureStyle::kType), section.key);
      if (section.key == "black_hole" || section.key == "camera" || section.key == "disk")
        fill(section.kinds.front(), section.key);
    }
    if (random_.unit() < 0.5) scene.units = {.mass = 4e6, .distance = 8000, .accretion_rate = {}};
    return scene_json(scene);
  }

 private:
  std::size_t below(std::size_t count) { return random_.bits() % count; }

  /// Draws a number that is usually near `usual`, but sometimes anywhere in the range or at one of its ends.
  double number(const Field& field, const Range& range, double usual) {
    const double kind = random_.unit();
    const double margin = range.excludes_ends ? 1e-6 : 0;
    double value = usual == 0 ? random_.between(std::max(range.min, -40.0), std::min(range.max, 40.0))
                              : usual * exp(random_.between(-1, 1));
    if (kind < 0.2)
      value = range.min > 0 ? exp(random_.between(log(range.min), log(range.max)))
                            : random_.between(range.min, range.max);
    if (kind < 0.08) value = kind < 0.04 ? range.min : range.max;
    value = std::clamp(value, range.min + margin, range.max - margin);
    return field.kind == FieldKind::integer ? round(value) : value;
  }

  void change(const Field& field, const std::string& path) {
    FieldValue value = field.get();
    const std::vector<std::string>& words = field.info.words;
    if (field.kind == FieldKind::flag) value = !std::get<bool>(value);
    if (field.kind == FieldKind::word) value = words[below(words.size())];
    if (field.kind == FieldKind::words) value = std::vector{words[below(words.size())]};
    if (field.kind == FieldKind::color) value = fmt::format("#{:06x}", below(1U << 24U));
    if (field.kind == FieldKind::number || field.kind == FieldKind::integer) {
      const double* usual = std::get_if<double>(&value);
      const auto small = kSmall.find(path);
      value = small == kSmall.end() ? number(field, field.info.range, usual == nullptr ? 0 : *usual)
                                    : round(random_.between(small->second.min, small->second.max));
    }
    if (auto* numbers = std::get_if<std::vector<double>>(&value)) {
      for (double& item : *numbers) item = number(field, field.info.range, item);
    }
    field.set(value);
  }

  void fill(const Section& section, const std::string& name) {
    const Section::Type& kind =
        section.kinds[name == "solver" && random_.unit() < 0.6 ? 0 : below(section.kinds.size())];
    if (kind.name == FigureStyle::kType)
      return static_cast<void>(section.find_kind(ColorStyle::kType)->reset());
    fill(kind, name);
  }

  void fill(const Section::Type& kind, const std::string& name) {
    for (const Field& field : kind.reset()) {
      const std::string path = name + '.' + field.key;
      if (std::ranges::count(kLeftAlone, path) > 0) continue;
      const bool is_optional = path == "image.samples" || path == "print.dots";
      if (!field.items) {
        if (random_.unit() < (!kSmall.contains(path) ? 0.25 : is_optional ? 0.5 : 1)) change(field, path);
        continue;
      }
      field.items->resize(std::max(below(3), field.items->size()));
      for (std::size_t i = 0; i < field.items->size(); ++i)
        fill(field.items->at(i), path == "sky.layers"    ? "layer"
                                 : field.key == "layers" ? "figure"
                                                         : field.key);
    }
  }

  RandomSequence random_;
};

bool is_finite(const Image& image) {
  return std::ranges::all_of(image.channels, [&](const NamedChannel& channel) {
    for (int row = 0; row < image.height; ++row) {
      if (!std::ranges::all_of(channel.pixels.row(row), [](float value) { return std::isfinite(value); }))
        return false;
    }
    return true;
  });
}

void expect_clean_and_alike(const SceneSettings& scene) {
  EXPECT_EQ(scene_json(parse_scene(scene_json(scene), "copy")), scene_json(scene));
  const Rendering first = render_scene(scene, fastest_run(available_isas().back(), 1));
  EXPECT_EQ(first.failed_rays, 0);
  EXPECT_TRUE(is_finite(first.image));
  if (first.figure) {
    EXPECT_THAT(first.figure->table, testing::Not(HasSubstr("nan")));
  }
  for (const Isa isa : available_isas()) {
    if (isa == available_isas().back()) continue;
    EXPECT_EQ(pixel_hash(render_scene(scene, fastest_run(isa)).image), pixel_hash(first.image))
        << name_of(isa);
  }
}

/// Checks the first `count` valid scenes of a series.
void check_series(int series, int count, std::string (RandomScene::*draw)()) {
  for (std::uint64_t seed = static_cast<std::uint64_t>(series) << 20U; count > 0; ++seed) {
    const std::string text = (RandomScene(seed).*draw)();
    SceneSettings scene;
    if (!message_from([&] { scene = parse_scene(text, "random"); }).empty()) continue;
    SCOPED_TRACE(text);
    const std::string refusal = message_from([&] { expect_clean_and_alike(scene); });
    // A figure can tell that its text leaves no room, or that an axis runs backwards, only once it is
    // rendered.
    if (testing::Value(refusal, testing::ContainsRegex("leaves no room|it must rise"))) continue;
    EXPECT_EQ(refusal, "");
    --count;
  }
}

using RandomScenes = testing::TestWithParam<int>;

TEST_P(RandomScenes, AHundredRenderCleanlyAndAlikeOnEveryInstructionSet) {
  check_series(GetParam(), 100, &RandomScene::scene);
}

TEST_P(RandomScenes, FourFiguresRenderCleanlyAndAlikeOnEveryInstructionSet) {
  check_series(GetParam(), 4, &RandomScene::figure);
}

INSTANTIATE_TEST_SUITE_P(All, RandomScenes, testing::Range(0, 10));

}  // namespace
}  // namespace geodesic::internal
