#include "geodesic/base/files/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <set>
#include <system_error>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/base/files/unfinished.h"
#include "geodesic/base/image/image.h"

namespace geodesic::internal {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view verb, int code = errno) {
  throw Error("{}: cannot {}: {}", path.string(), verb, std::generic_category().message(code));
}

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

  bool write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
  }

 private:
  int number_;
};

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

std::string temporary_stem(const fs::path& target) {
  return ".geodesic-" + hash_of_bytes(target.filename().string());
}

/// The name is random, because processes on several machines may share a folder.
std::string temporary_name(const fs::path& target) {
  std::random_device random;
  return fmt::format("{}.{:08x}{:08x}-tmp", temporary_stem(target), random(), random());
}

/// Returns whether the path is a device or a pipe. Those cannot be replaced, and must be written directly.
bool is_stream(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_other(path, unreadable);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file(path, O_RDONLY);
  if (!file.is_open()) fail(path, "read");
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (true) {
    const ssize_t count = ::read(file.number(), chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) fail(path, "read");
    if (count > 0) bytes.append(chunk.data(), static_cast<std::size_t>(count));
    if (bytes.size() > max_bytes)
      throw Error("{}: larger than the limit of {} MiB", path.string(), max_bytes >> 20U);
  }
}

fs::path resolve_symlinks(const fs::path& path) {
  constexpr int kMaxLinks = 40;
  std::error_code unreadable;
  fs::path target = path;
  for (int links = 0; fs::is_symlink(target, unreadable); ++links) {
    if (links == kMaxLinks) fail(path, "write", ELOOP);
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

void check_readable(const fs::path& path) {
  if (::access(path.c_str(), R_OK) != 0) fail(path, "read");
}

void check_writable(const fs::path& path) {
  if (is_stream(path)) return;
  const fs::path target = resolve_symlinks(path);
  const fs::path folder = folder_of(target);
  std::error_code unreadable;
  if (fs::status(folder, unreadable).type() == fs::file_type::not_found) {
    throw Error("{}: cannot write: the folder {} does not exist", path.string(), folder.string());
  }
  if (fs::is_directory(target, unreadable)) fail(path, "write", EISDIR);
  if (::access((folder / ".").c_str(), W_OK) != 0) fail(path, "write");
  if (::access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail(path, "write");
}

FileTransaction::~FileTransaction() {
  const CleanupLists work;
  for (const Pending& file : pending_) {
    ::unlink(file.temporary.c_str());
    work.files.erase(file.temporary);
  }
}

fs::path FileTransaction::reserve(const fs::path& path) {
  check_writable(path);
  if (is_stream(path)) return path;
  const fs::path target = resolve_symlinks(path);
  fs::path temporary = folder_of(target) / temporary_name(target);
  const CleanupLists work;
  if (!Descriptor(temporary, O_WRONLY | O_CREAT | O_EXCL).is_open()) fail(path, "write");
  pending_.push_back({temporary, target});
  work.files.insert(temporary);
  return temporary;
}

void FileTransaction::write(const fs::path& path, std::string_view bytes) {
  const fs::path temporary = reserve(path);
  const Descriptor file(temporary, O_WRONLY);
  if (!file.is_open() || !file.write_all(bytes) || (temporary != path && ::fsync(file.number()) != 0))
    fail(path, "write");
}

void FileTransaction::commit() {
  const CleanupLists work;
  const auto now = fs::file_time_type::clock::now();
  for (const auto& [temporary, target] : pending_) {
    std::error_code unsupported;  // Errors are ignored, because some file systems do not store permissions.
    if (fs::exists(target)) fs::permissions(temporary, fs::status(target).permissions(), unsupported);
    fs::last_write_time(temporary, now, unsupported);
    if (::rename(temporary.c_str(), target.c_str()) != 0) fail(target, "write");
    work.files.erase(temporary);
  }
  pending_.clear();
}

void remove_stale_temporaries(const std::vector<fs::path>& paths) {
  std::set<fs::path> folders;
  std::set<fs::path> stems;
  for (const fs::path& path : paths)
    stems.insert(*folders.insert(folder_of(path)).first / temporary_stem(path));
  std::error_code unreadable;
  for (const fs::path& folder : folders) {
    for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
      if (file.string().ends_with("-tmp") && stems.contains(folder / file.stem()))
        fs::remove(file, unreadable);
    }
  }
}

}  // namespace geodesic::internal
