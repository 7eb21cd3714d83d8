#include "geodesic/jobs/import/import_job.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/files.h"
#include "geodesic/io/xml/xml_file.h"
#include "geodesic/jobs/import/imported_pictures.h"
#include "geodesic/scene/editor/import.h"
#include "geodesic/scene/scene_file.h"

namespace geodesic::internal {
namespace {

enum class EditorFormat { bundle, json, xml };

/// The contents decide, because downloads and mail programs rename files. If they give no sign, the name
/// does, as in the editor.
EditorFormat editor_format_of(std::string_view bytes, const std::filesystem::path& path) {
  if (is_zip(bytes)) return EditorFormat::bundle;
  const std::string_view text =
      trimmed(bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  if (text.starts_with('<')) return EditorFormat::xml;
  const std::string extension = extension_of(path);
  if (text.starts_with('{') || text.starts_with('/') || extension == ".json") return EditorFormat::json;
  return extension == ".zip" || extension == ".sspj" ? EditorFormat::bundle : EditorFormat::xml;
}

/// Returns the name of the bundle's scene. A bundle that was unpacked and zipped again may have it in a
/// folder.
std::string project_entry_of(const ZipArchive& archive, const std::string& source) {
  std::vector<std::string> found;
  for (const std::string& name : archive.names()) {
    if (name == "project.json") return name;
    if (name.ends_with("/project.json") && !name.starts_with("__MACOSX/")) found.push_back(name);
  }
  if (found.empty())
    throw Error("{}: not a project of Skybox Editor, because it holds no project.json", source);
  if (found.size() > 1)
    throw Error("{}: it holds more than one project, such as {} and {}", source, in_quotes(found[0]),
                in_quotes(found[1]));
  return found.front();
}

ImportedScene import_bundle(const std::string& bytes, const std::string& source, ImportedPictures& pictures) {
  const ZipArchive archive(bytes, source);
  const std::string project = project_entry_of(archive, source);
  const std::string assets = project.substr(0, project.rfind('/') + 1) + "assets/";
  return import_editor_json(
      archive.read(project, kMaxSceneBytes), source + '/' + printable(project),
      [&](const std::string& name) { return pictures.from_bundle(archive, assets, name); });
}

ImportedScene import_any_format(const std::string& bytes, const std::filesystem::path& input,
                                ImportedPictures& pictures) {
  const std::string source = input.string();
  if (bytes.empty()) throw Error("{}: the file is empty", source);
  const EditorFormat format = editor_format_of(bytes, input);
  if (format == EditorFormat::bundle) return import_bundle(bytes, source, pictures);
  if (bytes.size() > kMaxSceneBytes)
    throw Error("{}: larger than the limit of {} MiB", source, kMaxSceneBytes >> 20U);
  const auto find = [&](const std::string& name) { return pictures.beside_input(name); };
  return format == EditorFormat::json ? import_editor_json(bytes, source, find)
                                      : import_editor_xml(parse_xml(bytes, source), find);
}

}  // namespace

ImportPlan plan_import(const std::filesystem::path& input, const std::filesystem::path& output) {
  return plan_import_of_bytes(read_file(input, kMaxZipBytes), input, output);
}

ImportPlan plan_import_of_bytes(const std::string& bytes, const std::filesystem::path& input,
                                const std::filesystem::path& output) {
  if (extension_of(output) != ".json") throw Error("{}: a scene's name ends in .json", output.string());
  ImportPlan plan = {{FileRole{input, "the file being imported"}}, {}, {}};
  ImportedPictures pictures(input, output, plan);
  ImportedScene scene = import_any_format(bytes, input, pictures);
  plan.files.push_back({output, std::move(scene.json)});
  plan.warnings = std::move(scene.warnings);
  return plan;
}

void write_import(const ImportPlan& plan) {
  FilePlan files(plan.inputs);
  for (const PlannedFile& file : plan.files) files.add_outputs({file.path});
  check_writable(plan.files.back().path);
  FileTransaction transaction;
  for (const auto& [path, bytes] : plan.files) transaction.write(path, bytes);
  transaction.commit();
}

}  // namespace geodesic::internal
