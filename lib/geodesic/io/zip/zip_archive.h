// Reads zip archives that are held in memory, with libzip.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace geodesic::internal {

/// The limit on the size of an archive, and on the sum of its entries' unpacked sizes.
inline constexpr std::size_t kMaxZipBytes = std::size_t{256} << 20U;
inline constexpr std::size_t kMaxZipEntries = 4096;

/// Returns whether the bytes begin as those of a zip archive do.
bool is_zip(std::string_view bytes);

/// The files in an archive. Their names are relative paths with "/" between the parts, none of which is
/// empty, "." or "..".
class ZipArchive {
 public:
  /// Checks the list of entries, and unpacks nothing. It refuses an archive that is past a limit, or that
  /// holds a link, a name that leads out of the archive, or the same name twice. `bytes` must outlive the
  /// archive, and messages call it `source`.
  ZipArchive(std::string_view bytes, std::string source);

  /// Returns the names of the files, in alphabetical order.
  std::vector<std::string> names() const;
  bool contains(const std::string& name) const { return entries_.contains(name); }
  /// Unpacks a file of the archive. It refuses one that is larger than `max_bytes`, or than its header says.
  std::string read(const std::string& name, std::size_t max_bytes = kMaxZipBytes) const;

 private:
  struct Entry {
    std::uint64_t index, size;
  };

  /// Returns the entry's unpacked size, as its header gives it.
  std::uint64_t add_entry(std::uint64_t index);

  std::string source_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::map<std::string, Entry> entries_;
};

}  // namespace geodesic::internal
