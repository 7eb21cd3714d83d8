// Decodes MPEG audio with libmpg123. libsndfile uses the same library and gives the same samples, but it
// stops at the length that it estimates from the first frame.
#include <mpg123.h>

#include "geodesic/base/files/audio_decoder.h"
#include "geodesic/base/files/shared_library.h"

namespace geodesic::internal {
namespace {

struct Mpg123Library {
  static const Mpg123Library& get() {
    static const Mpg123Library kLibrary;
    return kLibrary;
  }

  SharedLibrary library{"libmpg123.so.0", "sound"};
  decltype(&mpg123_new) create = library.find<decltype(mpg123_new)>("mpg123_new");
  decltype(&mpg123_delete) destroy = library.find<decltype(mpg123_delete)>("mpg123_delete");
  decltype(&mpg123_param) param = library.find<decltype(mpg123_param)>("mpg123_param");
  decltype(&mpg123_open_feed) open_feed = library.find<decltype(mpg123_open_feed)>("mpg123_open_feed");
  decltype(&mpg123_feed) feed = library.find<decltype(mpg123_feed)>("mpg123_feed");
  decltype(&mpg123_read) read = library.find<decltype(mpg123_read)>("mpg123_read");
  decltype(&mpg123_strerror) strerror = library.find<decltype(mpg123_strerror)>("mpg123_strerror");
};

class MpegDecoder : public AudioDecoder {
 public:
  explicit MpegDecoder(const FrameStream& stream) : runs_(stream.runs) {
    if (!handle_) throw Error("libmpg123 cannot start");
    check(library_.param(handle_.get(), MPG123_FLAGS,
                         unsigned{MPG123_FORCE_FLOAT} | unsigned{MPG123_GAPLESS} | unsigned{MPG123_QUIET},
                         0));
    check(library_.open_feed(handle_.get()));
    rate = stream.format.rate;
    channels = stream.format.channels;
    stated_seconds = stream.seconds();
  }

  std::vector<float> next() override {
    std::vector<float> samples(channels * 4096);
    std::size_t bytes = 0;
    while (bytes == 0) {
      const int status = library_.read(handle_.get(), samples.data(), samples.size() * sizeof(float), &bytes);
      if (status == MPG123_DONE || (status == MPG123_NEED_MORE && !feed())) break;
      if (status != MPG123_NEED_MORE && status != MPG123_NEW_FORMAT) check(status);
    }
    samples.resize(bytes / sizeof(float));
    return samples;
  }

 private:
  void check(int status) const {
    if (status != MPG123_OK) throw Error("{}", library_.strerror(handle_.get()));
  }

  /// Gives the library more bytes. Returns false if there are none left.
  bool feed() {
    if (run_ == runs_.size()) return false;
    const std::string_view bytes = runs_[run_].substr(0, 16384);
    check(library_.feed(handle_.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
    runs_[run_].remove_prefix(bytes.size());
    if (runs_[run_].empty()) ++run_;
    return true;
  }

  const Mpg123Library& library_ = Mpg123Library::get();
  std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_ = {library_.create(nullptr, nullptr),
                                                                      library_.destroy};
  std::vector<std::string_view> runs_;
  std::size_t run_ = 0;
};

}  // namespace

std::unique_ptr<AudioDecoder> mpeg_decoder(const FrameStream& stream) {
  return std::make_unique<MpegDecoder>(stream);
}

}  // namespace geodesic::internal
