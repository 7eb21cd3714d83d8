#include <fmt/core.h>

#include "geodesic/core/text.h"
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

constexpr const char* kOpening = R"(# Scene reference

Every key of a scene, version 1. [Scenes](scenes.md) explains the file and `--set`.
This page is the output of `render-blackhole schema --markdown`.
)";

std::string allowed_values(const Field& field) {
  std::vector<std::string> choices;
  const std::string range = describe(field.info.range);
  if (field.kind == FieldKind::flag) choices = {"`true`", "`false`"};
  if (field.kind == FieldKind::number) choices = {range};
  if (field.kind == FieldKind::integer) choices = {"whole, " + range};
  if (field.kind == FieldKind::color) choices = {"`#rrggbb`"};
  if (field.kind == FieldKind::numbers) choices = {"a list, each " + range};
  for (const std::string& word : field.info.words) choices.push_back('`' + word + '`');
  return field.kind == FieldKind::words ? "a list out of " + listed(choices, "and") : listed(choices, "or");
}

std::string table_of(const FieldTable& fields) {
  if (fields.empty()) return "";
  std::string table = "\n| Key | Default | Values | Unit | Meaning |\n|---|---|---|---|---|\n";
  for (const Field& field : fields) {
    table += fmt::format("| `{}` | `{}` | {} | {} | {} |\n", field.key, json_of(field).dump(),
                         allowed_values(field), field.info.unit, field.info.help);
  }
  return table;
}

}  // namespace

std::string scene_reference() {
  std::string page = kOpening;
  SceneSettings scratch;
  for (const Section& section : sections_of(scratch)) {
    page += fmt::format("\n## `{}`\n\n{}\n", section.key, section.help);
    for (const Section::Kind& kind : section.kinds) {
      const bool is_default = &kind == &section.kinds.front();
      if (section.has_type()) {
        page += fmt::format("\n### `\"type\": \"{}\"`{}\n\n{}\n", kind.name,
                            is_default ? " (the default)" : "", kind.help);
      }
      page += table_of(kind.reset());
    }
  }
  return page;
}

}  // namespace geodesic::internal
