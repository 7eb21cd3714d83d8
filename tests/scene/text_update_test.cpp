// Tests what the viewer needs to save a scene, and to give its command line.
#include "geodesic/scene/text_update.h"

#include <regex>

#include "geodesic/base/math/random.h"
#include "geodesic/scene/scene_difference.h"
#include "support/files.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

std::string text_with(const std::string& text, const char* scene) {
  return updated_text(text, "a.json", Json::parse(scene));
}

TEST(TextUpdate, AChangedValueLeavesTheRestAsItWas) {
  EXPECT_EQ(text_with("\xef\xbb\xbf// Mine.\n{ \"a\" : /* }, */ 1.50, \"b\\\"\": [1,2e0] } // End",
                      R"({"b\"": [3, 2], "a": 1.5})"),
            "\xef\xbb\xbf// Mine.\n{ \"a\" : /* }, */ 1.50, \"b\\\"\": [3,2e0] } // End");
}

TEST(TextUpdate, ANewKeyFollowsTheLayoutAroundIt) {
  EXPECT_EQ(text_with("{\r\n\t\"a\": {\"x\": 1}  // About a.\r\n}\r\n",
                      R"({"a": {"x": 1, "y": [1, 2]}, "b": {"z": "é"}})"),
            "{\r\n\t\"a\": {\"x\": 1, \"y\": [1, 2]},  // About a.\r\n\t\"b\": {\"z\": \"é\"}\r\n}\r\n");
  EXPECT_EQ(text_with("{}", R"({"a": 1, "b": 2})"), R"({"a": 1, "b": 2})");
}

TEST(TextUpdate, ARemovedKeyLeavesItsComments) {
  EXPECT_EQ(text_with("{\n  // First.\n  \"a\": 1,\n  \"b\": 2, // Second.\n  \"c\": 3\n}", R"({"b": 2})"),
            "{\n  // First.\n  \"b\": 2 // Second.\n  }");
  EXPECT_EQ(text_with(R"({"a": 1, "b": 2, "c": 3})", R"({"b": 2})"), R"({"b": 2})");
}

TEST(TextUpdate, AnItemThatMovesKeepsItsText) {
  const std::string text = R"({"l": [{"a": 1 /* one */}, {"a":2}, {"a": 3 /* three */}]})";
  EXPECT_EQ(text_with(text, R"({"l": [{"a": 2}, {"a": 1}, {"a": 3}]})"),
            R"({"l": [{"a":2}, {"a": 1 /* one */}, {"a": 3 /* three */}]})");
  EXPECT_EQ(text_with(text, R"({"l": [{"a": 2}, {"a": 4}]})"), R"({"l": [{"a":2}, {"a": 4 /* three */}]})");
}

/// Removes, replaces and adds values at random, at every depth.
void mutate(Json& value, RandomSequence& random) {
  if (!value.is_structured()) {
    if (random.unit() < 0.2)
      value = random.unit() < 0.5 ? Json(random.unit()) : Json::array({"// \"]", Json::object()});
    return;
  }
  for (auto member = value.begin(); member != value.end();) {
    mutate(*member, random);
    member = random.unit() < 0.15 ? value.erase(member) : std::next(member);
  }
  if (random.unit() < 0.3) (value.is_array() ? value[value.size()] : value["new"]) = 7;
}

TEST(TextUpdate, RandomChangesToTheShippedScenesReadBack) {
  RandomSequence random(1, 0);
  for (const std::string& name : files_below("scenes", ".json")) {
    const std::string text = contents_of(in_repository("scenes") / name);
    // The second form has a comment at the end of each line.
    for (const std::string& form : {text, std::regex_replace(text, std::regex("\n"), " // A note.\n")}) {
      Json scene = Document(form, name).root();
      EXPECT_EQ(updated_text(form, name, scene), form);
      mutate(scene, random);
      const std::string updated = updated_text(form, name, scene);
      EXPECT_TRUE(have_same_values(Json::parse(updated, nullptr, true, true), scene)) << updated;
      EXPECT_TRUE(updated.starts_with(form.substr(0, form.find("\n{")))) << name;
    }
  }
}

std::vector<std::string> sets_between(const char* from, const char* to) {
  return assignments_between(Json::parse(from), Json::parse(to));
}

TEST(SceneDifference, NamesSingleKeysWhereThatWorks) {
  EXPECT_THAT(
      sets_between(R"({"camera": {"field_width": 30}})",
                   R"({"camera": {"distance": 50, "type": "pinhole"}, "annotations": {"caption": "12"}})"),
      ElementsAre("camera.type=pinhole", "camera.distance=50", R"(annotations.caption="12")"));
  EXPECT_THAT(sets_between(R"({"sky": {"layers": [{"type": "sun"}]}})",
                           R"({"sky": {"layers": [{"type": "sun", "seed": 2}]}})"),
              ElementsAre("sky.layers.0.seed=2"));
  EXPECT_THAT(
      sets_between(R"({"disk": {"fade": 0.5, "seed": 1}})", R"({"disk": {"seed": 1.0, "fade": 0.5}})"),
      ElementsAre());
}

TEST(SceneDifference, GivesAWholeSectionIfAKeyIsGoneOrAPresetWouldDropOne) {
  EXPECT_THAT(sets_between(R"({"disk": {"fade": 0.5, "seed": 1}, "finish": {"bloom": 1}})",
                           R"({"disk": {"seed": 1}})"),
              ElementsAre("finish={}", R"(disk={"seed":1})"));
  EXPECT_THAT(
      sets_between(R"({"style": {"ink": "#ff0000"}})", R"({"style": {"ink": "#ff0000", "theme": "cream"}})"),
      ElementsAre(R"(style={"ink":"#ff0000","theme":"cream"})"));
}

}  // namespace

}  // namespace geodesic::internal
