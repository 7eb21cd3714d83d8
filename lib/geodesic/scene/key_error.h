#pragma once

#include <memory>
#include <string>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {

/// An Error that one key of a scene has caused. Its parts let a form show the cause beside that key.
class KeyError : public Error {
 public:
  /// `place` is the start of the message, which names the file and the key.
  KeyError(const std::string& place, const std::string& path, std::string_view cause)
      : Error("{}: {}", place, cause), parts_(std::make_shared<Parts>(Parts{path, std::string(cause)})) {}

  const std::string& path() const { return parts_->path; }
  const std::string& cause() const { return parts_->cause; }

 private:
  struct Parts {
    std::string path, cause;
  };

  std::shared_ptr<const Parts> parts_;  ///< It is shared, because copying an exception must not throw.
};

}  // namespace geodesic::internal
