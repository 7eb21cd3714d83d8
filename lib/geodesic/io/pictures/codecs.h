// The interface of the module in io/codecs, which holds all the code that calls OpenImageIO. That library
// needs hundreds of others, and loading them takes longer than many renders, so the module is loaded on first
// use.
#pragma once

#include <functional>
#include <stop_token>

#include "geodesic/io/pictures/image_file.h"

namespace geodesic::internal {

/// See image_file.h for what these functions do.
struct Codecs {
  StoredImage (*read)(const std::filesystem::path& path);
  std::string (*read_attribute)(const std::filesystem::path& path, const char* name);
  EncodedImage (*encode)(const Image& image, const Encoding& encoding, const std::string& name);
  std::string (*base64)(std::string_view bytes);
  void (*set_threads)(int threads);
  /// The module has its own copy of the parallel loops. Work that this function runs can be cancelled.
  void (*with_stop_token)(const std::stop_token& stop, const std::function<void()>& work);
};

}  // namespace geodesic::internal

/// This is the one function that the module exports.
extern "C" [[gnu::visibility("default")]] const geodesic::internal::Codecs* geodesic_codecs();
