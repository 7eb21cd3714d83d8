// Generates the JSON Schema of scene files from the field tables.
#include "geodesic/scene/field_json.h"
#include "geodesic/scene/scene_file.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

Json section_schema(const Section& section);

Json number_schema(const Field& field) {
  const Range& range = field.info.range;
  return {{"type", field.kind == FieldKind::integer ? "integer" : "number"},
          {range.excludes_ends ? "exclusiveMinimum" : "minimum", json_of(range.min)},
          {range.excludes_ends ? "exclusiveMaximum" : "maximum", json_of(range.max)}};
}

Json word_schema(const Field& field) { return {{"enum", field.info.words}}; }

Json or_words(const Field& field, const Json& schema) {
  return field.info.words.empty() ? schema : Json{{"anyOf", {schema, word_schema(field)}}};
}

Json list_schema(const Field& field, const Json& item) {
  return {{"type", "array"}, {"items", item}, {"minItems", field.min_items}, {"maxItems", field.max_items}};
}

Json value_schema(const Field& field) {
  switch (field.kind) {
    case FieldKind::flag:
      return {{"type", "boolean"}};
    case FieldKind::number:
    case FieldKind::integer:
      return or_words(field, number_schema(field));
    case FieldKind::word:
      return word_schema(field);
    case FieldKind::color:
      return or_words(field, {{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}});
    case FieldKind::numbers:
      return list_schema(field, or_words(field, number_schema(field)));
    case FieldKind::text:
      return {{"type", "string"}};
    case FieldKind::changes:
      return {{"type", "object"}};
    case FieldKind::items:
      return list_schema(field, section_schema(field.items->default_item()));
    case FieldKind::words:
      break;
  }
  return list_schema(field, word_schema(field));
}

Json object_schema(const std::string& help, const Json& properties) {
  return {
      {"description", help}, {"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

Json kind_schema(const Section& section, const Section::Type& kind) {
  Json properties = Json::object();
  if (section.has_type()) properties["type"] = {{"const", kind.name}};
  for (const Field& field : kind.reset()) {
    Json& schema = properties[field.key] = value_schema(field);
    schema["description"] =
        field.info.unit.empty() ? field.info.help : field.info.help + " (" + field.info.unit + ")";
    schema["default"] = json_of(field);
  }
  Json schema = object_schema(section.has_type() ? kind.help : section.help, properties);
  if (&kind != &section.kinds.front()) schema["required"] = {"type"};
  return schema;
}

Json section_schema(const Section& section) {
  Json kinds = Json::array();
  for (const Section::Type& kind : section.kinds) kinds.push_back(kind_schema(section, kind));
  return section.has_type() ? Json{{"description", section.help}, {"oneOf", kinds}} : kinds.front();
}

}  // namespace

std::string scene_schema() {
  Json properties = {
      {"$schema", {{"type", "string"}}},
      {"version", {{"const", kSceneVersion}}},
      {kAssetFolderKey,
       {{"type", "string"},
        {"description", "The folder that the scene's paths count from, relative to the scene's file."}}}};
  SceneSettings scratch;
  for (const Section& section : sections_of(scratch)) properties[section.key] = section_schema(section);
  Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "render-blackhole scene"}};
  schema.update(object_schema("Every key has a default: {} is Luminet's plate.", properties));
  return schema.dump(2) + '\n';
}

}  // namespace geodesic::internal
