#pragma once

#include <filesystem>

namespace geodesic::internal {

/// Gives one run the sole use of a folder. The system releases the lock when the process ends, however it
/// ends. On a file system without locks, every run gets the folder.
class FolderLock {
 public:
  /// Makes the folder if it is missing, and tries to lock it without waiting.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// Whether another run has the folder.
  bool is_taken() const { return is_taken_; }

 private:
  int descriptor_ = -1;
  bool is_taken_ = false;
};

}  // namespace geodesic::internal
