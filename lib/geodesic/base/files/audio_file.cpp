#include "geodesic/base/files/audio_file.h"

#ifdef GEODESIC_WITH_SNDFILE
#include "geodesic/base/files/audio_parts.h"
#include "geodesic/base/files/sndfile_library.h"
#endif

#include <algorithm>
#include <cmath>

#include "geodesic/base/core/error.h"

namespace geodesic::internal {
namespace {

/// Calls `action`, and adds the file's name to any Error.
template <class Action>
auto naming_audio_file(const std::filesystem::path& path, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error("{}: not readable audio: {}", path.string(), error.what());
  }
}

}  // namespace

AudioFile::AudioFile(std::filesystem::path path) : path_(std::move(path)) {
  naming_audio_file(path_, [this] { open(); });
}

bool AudioFile::read(std::vector<float>& samples) {
  const std::vector<float> more = naming_audio_file(path_, [this] { return next_samples(); });
  samples.insert(samples.end(), more.begin(), more.end());
  return !more.empty();
}

#ifdef GEODESIC_WITH_SNDFILE

namespace {

void check_audio_length(double seconds) {
  if (seconds > AudioFile::kMaxSeconds) throw Error("past the limit of {} seconds", AudioFile::kMaxSeconds);
}

/// Repeats the channels in turn, so that mono fills both sides of stereo.
std::vector<float> with_more_channels(std::vector<float> samples, std::size_t from, std::size_t to) {
  if (from == to) return samples;
  std::vector<float> result(samples.size() / from * to);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = samples[i / to * from + i % to % from];
  return result;
}

}  // namespace

struct AudioFile::Parts {
  std::vector<AudioPart> all;
  std::size_t current = 0;
  std::unique_ptr<AudioDecoder> decoder;  ///< It decodes the current part.
};

void AudioFile::open() {
  parts_ = std::make_shared<Parts>();
  parts_->all = audio_parts(path_);
  if (parts_->all.size() > kMaxParts) throw Error("past the limit of {} joined parts", kMaxParts);
  double seconds = 0;
  for (const AudioPart& part : parts_->all) {
    std::unique_ptr<AudioDecoder> decoder = part();
    if (decoder->rate < 4000 || decoder->rate > 384000)
      throw Error("{} samples a second is out of range (4000 to 384000)", decoder->rate);
    seconds += decoder->stated_seconds;
    // The stated length may include an encoder's padding.
    check_audio_length(seconds - 1);
    rate_ = std::max(rate_, decoder->rate);
    channels_ = std::max(channels_, decoder->channels);
    if (!parts_->decoder) parts_->decoder = std::move(decoder);
  }
  parts_->decoder = upsampled(std::move(parts_->decoder), rate_);
}

std::vector<float> AudioFile::next_samples() {
  std::vector<float> samples = parts_->decoder->next();
  while (samples.empty() && parts_->current + 1 < parts_->all.size()) {
    parts_->decoder = upsampled(parts_->all[++parts_->current](), rate_);
    samples = parts_->decoder->next();
  }
  if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }))
    throw Error("a sample is not a finite number");
  position_ += samples.size() / parts_->decoder->channels;
  check_audio_length(static_cast<double>(position_) / rate_);
  return with_more_channels(std::move(samples), parts_->decoder->channels, channels_);
}

void write_wav(const std::vector<float>& samples, int rate, const std::filesystem::path& path,
               FileTransaction& files) {
  SF_INFO info = {0, rate, 1, SF_FORMAT_WAV | SF_FORMAT_PCM_16, 0, 0};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(
      SndfileLibrary::get().open(files.reserve(path).c_str(), SFM_WRITE, &info), SndfileLibrary::get().close);
  if (!file || SndfileLibrary::get().write_float(file.get(), samples.data(), std::ssize(samples)) !=
                   std::ssize(samples))
    throw Error("{}: cannot write: {}", path.string(), SndfileLibrary::get().strerror(file.get()));
}

#else

void AudioFile::open() { throw Error("this build has no libsndfile"); }

std::vector<float> AudioFile::next_samples() { return {}; }

void write_wav(const std::vector<float>& /*samples*/, int /*rate*/, const std::filesystem::path& path,
               FileTransaction& /*files*/) {
  throw Error("{}: this build has no libsndfile", path.string());
}

#endif

}  // namespace geodesic::internal
