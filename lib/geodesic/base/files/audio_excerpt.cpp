#include "geodesic/base/files/audio_excerpt.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>

namespace geodesic::internal {

bool write_excerpt(AudioFile file, double start, double seconds, const std::filesystem::path& path) {
  static_assert(std::endian::native == std::endian::little);
  const auto samples_in = [&](double time) {
    return static_cast<std::size_t>(std::round(time * file.rate())) * file.channels();
  };
  std::ofstream output(path, std::ios::binary);
  std::size_t to_skip = samples_in(start);
  std::size_t to_write = samples_in(seconds);
  for (std::vector<float> samples; to_write > 0 && output && file.read(samples); samples.clear()) {
    const std::size_t skipped = std::min(to_skip, samples.size());
    const std::size_t count = std::min(to_write, samples.size() - skipped);
    output.write(reinterpret_cast<const char*>(samples.data() + skipped),
                 static_cast<std::streamsize>(count * sizeof(float)));
    to_skip -= skipped;
    to_write -= count;
  }
  output.close();
  std::error_code failure;
  std::filesystem::resize_file(path, samples_in(seconds) * sizeof(float), failure);
  return !output.fail() && !failure;
}

}  // namespace geodesic::internal
