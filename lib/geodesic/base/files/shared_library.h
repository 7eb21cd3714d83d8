// Loads a library of sound at run time, when it is first needed. The scene reader has to decode audio,
// because a sound track can drive the camera. Loading late means that programs with silent scenes need no
// such library.
#pragma once

#include <dlfcn.h>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {

/// A library that stays loaded until the program ends.
class SharedLibrary {
 public:
  /// It throws if the library is not installed.
  explicit SharedLibrary(const char* name) : handle_(::dlopen(name, RTLD_NOW)) {
    if (handle_ == nullptr) throw Error("sound needs {}, which cannot be loaded; install it", name);
  }

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(::dlsym(handle_, name));
  }

 private:
  void* handle_;
};

}  // namespace geodesic::internal
