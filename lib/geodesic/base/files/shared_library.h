// Loads a library at run time, when it is first needed. The scene reader has to decode audio, because a sound
// track can drive the camera, and to open a simulation's dump for its spin. Loading late means that other
// scenes need no such library.
#pragma once

#include <dlfcn.h>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {

/// A library that stays loaded until the program ends.
class SharedLibrary {
 public:
  /// It throws if the library is not installed. The message names `purpose`, as in "sound".
  SharedLibrary(const char* name, const char* purpose) : handle_(::dlopen(name, RTLD_NOW)) {
    if (handle_ == nullptr) throw Error("{} needs {}, which cannot be loaded; install it", purpose, name);
  }

  /// Returns a function or a variable of the library.
  template <class Symbol>
  Symbol* find(const char* name) const {
    return reinterpret_cast<Symbol*>(::dlsym(handle_, name));
  }

 private:
  void* handle_;
};

}  // namespace geodesic::internal
