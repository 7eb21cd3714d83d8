#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

template <class Settings>
Section section(const char* key, const char* help, Settings& settings) {
  const auto reset = [&settings] { return (settings = Settings()).fields(); };
  return {key, help, {{"", "", reset}}, 0, [&settings] { return settings.fields(); }};
}

template <class... Kinds>
Section section(const char* key, const char* help, std::variant<Kinds...>& choice) {
  return {key,
          help,
          {{Kinds::kType, Kinds::kHelp, [&choice] { return choice.template emplace<Kinds>().fields(); }}...},
          choice.index(),
          [&choice] { return std::visit([](auto& kind) { return kind.fields(); }, choice); }};
}

}  // namespace

const Section::Kind* Section::find_kind(std::string_view name) const {
  const auto found = std::ranges::find(kinds, name, &Kind::name);
  return found == kinds.end() ? nullptr : &*found;
}

std::vector<Section> sections_of(SceneSettings& scene) {
  return {section("black_hole", "The hole, of mass 1.", scene.world.black_hole),
          section("camera", "Where the picture is taken from, at φ = 0.", scene.world.camera),
          section("disk", "What shines.", scene.world.disk),
          section("solver", "How rays are traced.", scene.world.solver),
          section("style", "How hits become a picture.", scene.style),
          section("image", "The pixels.", scene.image),
          section("output", "How files are encoded. None of this changes pixel_hash.", scene.output)};
}

}  // namespace geodesic::internal
