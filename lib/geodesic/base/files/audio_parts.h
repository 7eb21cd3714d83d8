// Recognises the format of an audio file, and chooses a decoder for each of its parts.
#pragma once

#include <functional>

#include "geodesic/base/files/audio_decoder.h"

namespace geodesic::internal {

/// Starts a new decoder for one part. The function must outlive that decoder.
using AudioPart = std::function<std::unique_ptr<AudioDecoder>()>;

/// Returns at least one part. A file has several if it was joined from other files. An Error gives only the
/// cause.
std::vector<AudioPart> audio_parts(const std::filesystem::path& path);

}  // namespace geodesic::internal
