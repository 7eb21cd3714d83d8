#include "geodesic/io/zip/zip_archive.h"

#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <array>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"

namespace geodesic::internal {
namespace {

/// libzip reads every entry before it tells their number, so they are counted first, by the signature of
/// their headers in the central directory (PKWARE's APPNOTE.TXT, section 4.3.12).
void check_entry_count(std::string_view bytes, const std::string& source) {
  constexpr std::string_view kSignature = "PK\x01\x02";
  std::size_t count = 0;
  for (std::size_t at = bytes.find(kSignature); at != std::string_view::npos;
       at = bytes.find(kSignature, at + 1)) {
    if (++count > kMaxZipEntries) throw Error("{}: past the limit of {} entries", source, kMaxZipEntries);
  }
}

zip_t* opened_zip(std::string_view bytes, const std::string& source) {
  check_entry_count(bytes, source);
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* buffer = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  zip_t* archive = buffer == nullptr ? nullptr : zip_open_from_source(buffer, ZIP_RDONLY, &error);
  const std::string cause = lower_case(zip_error_strerror(&error));
  zip_error_fini(&error);
  if (archive != nullptr) return archive;
  zip_source_free(buffer);
  throw Error("{}: not a readable zip archive, or one that is cut short: {}", source, cause);
}

/// Returns an entry's name in its plain form, or nothing if it leads out of the archive. Some programs on
/// Windows put backslashes between the parts.
std::optional<std::string> plain_entry_name(std::string name) {
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with('/') || name.find(":/") == 1) return std::nullopt;
  std::string plain;
  for (const std::string& part : split(name, '/')) {
    if (part == "..") return std::nullopt;
    if (!part.empty() && part != ".") plain += plain.empty() ? part : '/' + part;
  }
  return plain;
}

bool is_link_entry(zip_t* archive, std::uint64_t index) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
  return (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) && S_ISLNK(attributes >> 16U);
}

}  // namespace

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK"); }

ZipArchive::ZipArchive(std::string_view bytes, std::string source)
    : source_(std::move(source)), archive_(opened_zip(bytes, source_), zip_discard) {
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  std::uint64_t room = kMaxZipBytes;
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t size = add_entry(index);
    if (size > room)
      throw Error("{}: unpacked, it is larger than the limit of {} MiB", source_, kMaxZipBytes >> 20U);
    room -= size;
  }
}

std::uint64_t ZipArchive::add_entry(std::uint64_t index) {
  zip_stat_t status;
  if (zip_stat_index(archive_.get(), index, 0, &status) != 0)
    throw Error("{}: not a readable zip archive: {}", source_, lower_case(zip_strerror(archive_.get())));
  const std::string given = status.name;
  const std::optional<std::string> name = plain_entry_name(given);
  if (!name) throw Error("{}: the entry {} leads out of the archive's folder", source_, in_quotes(given));
  if (is_link_entry(archive_.get(), index))
    throw Error("{}: the entry {} is a link", source_, in_quotes(given));
  const bool is_folder = name->empty() || given.ends_with('/') || given.ends_with('\\');
  if (!is_folder && !entries_.insert({*name, {index, status.size}}).second)
    throw Error("{}: two entries are named {}", source_, in_quotes(*name));
  return status.size;
}

std::vector<std::string> ZipArchive::names() const {
  std::vector<std::string> result;
  result.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) result.push_back(name);
  return result;
}

std::string ZipArchive::read(const std::string& name, std::size_t max_bytes) const {
  const auto [index, size] = entries_.at(name);
  const std::string place = source_ + ": " + printable(name);
  if (size > max_bytes) throw Error("{}: larger than the limit of {} MiB", place, max_bytes >> 20U);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), index, 0),
                                                               zip_fclose);
  if (!file) throw Error("{}: cannot unpack: {}", place, lower_case(zip_strerror(archive_.get())));
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (true) {
    const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size());
    if (count < 0) throw Error("{}: cannot unpack: {}", place, lower_case(zip_file_strerror(file.get())));
    if (count == 0) return bytes;
    bytes.append(chunk.data(), static_cast<std::size_t>(count));
    if (bytes.size() > size)
      throw Error("{}: it unpacks to more than the {} bytes that its header gives", place, size);
  }
}

}  // namespace geodesic::internal
