// Decodes WAV, FLAC, Ogg and the other formats of libsndfile.
#include <algorithm>
#include <cstdio>

#include "geodesic/base/files/audio_decoder.h"
#include "geodesic/base/files/sndfile_library.h"

namespace geodesic::internal {
namespace {

/// Presents bytes in memory to libsndfile as a file.
struct MemoryFile {
  std::string_view bytes;
  sf_count_t position = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t origin = whence == SEEK_CUR ? tell(self) : whence == SEEK_END ? length(self) : 0;
    return of(self).position = origin + std::clamp(offset, -origin, length(self) - origin);
  }

  static sf_count_t read(void* into, sf_count_t count, void* self) {
    const auto got = static_cast<sf_count_t>(of(self).bytes.copy(
        static_cast<char*>(into), static_cast<std::size_t>(count), static_cast<std::size_t>(tell(self))));
    of(self).position += got;
    return got;
  }
};

class SndfileDecoder : public AudioDecoder {
 public:
  explicit SndfileDecoder(const std::filesystem::path& path) {
    // The path is made absolute because libsndfile would take a plain "-" to mean standard input.
    start(library_.open(std::filesystem::absolute(path).c_str(), SFM_READ, &info_));
  }

  explicit SndfileDecoder(MemoryFile memory) : memory_(memory) {
    SF_VIRTUAL_IO calls = {MemoryFile::length, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
    start(library_.open_virtual(&calls, SFM_READ, &info_, &memory_));
  }

  std::vector<float> next() override {
    constexpr sf_count_t kFramesAtOnce = 4096;
    std::vector<float> samples(channels * kFramesAtOnce);
    const sf_count_t got = library_.readf_float(file_.get(), samples.data(), kFramesAtOnce);
    if (library_.error(file_.get()) != SF_ERR_NO_ERROR) throw Error("{}", library_.strerror(file_.get()));
    // Some formats state only an estimate of their length, so up to one second may be missing.
    if (got == 0 && position_ + rate < info_.frames) throw Error("it is cut short");
    position_ += got;
    samples.resize(channels * static_cast<std::size_t>(got));
    return samples;
  }

 private:
  void start(SNDFILE* file) {
    file_.reset(file);
    if (!file_) throw Error("{} WAV, FLAC, Ogg, MP3, M4A and AAC are read", library_.strerror(nullptr));
    // The file does not state its length.
    if (info_.frames == SF_COUNT_MAX) info_.frames = 0;
    rate = info_.samplerate;
    channels = static_cast<std::size_t>(info_.channels);
    stated_seconds = static_cast<double>(info_.frames) / rate;
    const unsigned codec = static_cast<unsigned>(info_.format) & unsigned{SF_FORMAT_SUBMASK};
    is_mpeg = codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III;
  }

  const SndfileLibrary& library_ = SndfileLibrary::get();
  MemoryFile memory_;
  SF_INFO info_ = {};
  std::unique_ptr<SNDFILE, decltype(&sf_close)> file_ = {nullptr, library_.close};
  sf_count_t position_ = 0;
};

}  // namespace

std::unique_ptr<AudioDecoder> sndfile_decoder(const std::filesystem::path& path) {
  return std::make_unique<SndfileDecoder>(path);
}

std::unique_ptr<AudioDecoder> sndfile_memory_decoder(std::string_view bytes) {
  return std::make_unique<SndfileDecoder>(MemoryFile{bytes});
}

}  // namespace geodesic::internal
