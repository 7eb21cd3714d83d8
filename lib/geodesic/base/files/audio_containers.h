// Looks at the outer structure of Ogg, FLAC, WAV and MP4 files.
#pragma once

#include <string_view>
#include <vector>

namespace geodesic::internal {

/// Returns the links of a chained Ogg file, or the files that a FLAC or WAV file was joined from. Returns
/// nothing if `bytes` starts with none of these formats.
std::vector<std::string_view> chained_files(std::string_view bytes);

/// Returns the size that a RIFF file, such as a WAV file, states for itself.
std::size_t riff_size(std::string_view bytes);

/// Returns whether the bytes start as an MP4, M4A or QuickTime file does.
bool is_mp4(std::string_view bytes);

/// Returns the length that an MP4 file states, or 0. It throws an Error with the cause if the file is cut
/// short, or is several files joined.
double mp4_seconds(std::string_view bytes);

}  // namespace geodesic::internal
