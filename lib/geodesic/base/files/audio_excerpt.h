// Cuts a film's sound track out of an audio file.
#pragma once

#include "geodesic/base/files/audio_file.h"

namespace geodesic::internal {

/// Writes `seconds` of the file from the time `start` to `path`, as raw little-endian floats with the file's
/// rate and channels. Silence follows the end of the file. It returns false if the writing fails.
bool write_excerpt(AudioFile file, double start, double seconds, const std::filesystem::path& path);

}  // namespace geodesic::internal
