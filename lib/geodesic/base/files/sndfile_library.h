#pragma once

#include <sndfile.h>

#include "geodesic/base/files/shared_library.h"

namespace geodesic::internal {

/// Pointers to the functions of libsndfile that this project calls.
struct SndfileLibrary {
  /// Loads the library on the first call. It throws if the library is not installed.
  static const SndfileLibrary& get() {
    static const SndfileLibrary kLibrary;
    return kLibrary;
  }

  SharedLibrary library{"libsndfile.so.1", "sound"};
  decltype(&sf_open) open = library.find<decltype(sf_open)>("sf_open");
  decltype(&sf_open_virtual) open_virtual = library.find<decltype(sf_open_virtual)>("sf_open_virtual");
  decltype(&sf_close) close = library.find<decltype(sf_close)>("sf_close");
  decltype(&sf_error) error = library.find<decltype(sf_error)>("sf_error");
  decltype(&sf_strerror) strerror = library.find<decltype(sf_strerror)>("sf_strerror");
  decltype(&sf_readf_float) readf_float = library.find<decltype(sf_readf_float)>("sf_readf_float");
  decltype(&sf_write_float) write_float = library.find<decltype(sf_write_float)>("sf_write_float");
};

}  // namespace geodesic::internal
