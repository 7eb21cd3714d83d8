#include "geodesic/base/files/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {

FolderLock::FolderLock(const std::filesystem::path& folder) {
  if (::mkdir(folder.c_str(), 0777) == 0 || errno == EEXIST)
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ < 0)
    throw Error("{}: cannot make this folder: {}", folder.string(), std::generic_category().message(errno));
  const bool is_locked = ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // The other run may have removed the folder, and ended, since it was opened here.
  struct stat status = {};
  is_taken_ = is_locked || (::fstat(descriptor_, &status) == 0 && status.st_nlink == 0);
}

FolderLock::~FolderLock() { ::close(descriptor_); }

}  // namespace geodesic::internal
