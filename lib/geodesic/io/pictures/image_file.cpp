#include "geodesic/io/pictures/image_file.h"

#include <dlfcn.h>

#include <atomic>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/io/pictures/codecs.h"
#include "geodesic/io/pictures/color_space_tags.h"
#include "geodesic/io/pictures/png_writer.h"

namespace geodesic::internal {
namespace {

/// A thread count that the codecs have yet to be told, or 0.
std::atomic<int> pending_threads = 0;

/// The dynamic linker looks for the module as it would for a library that the program is linked with.
const Codecs* load_codecs() {
  void* const module = ::dlopen(GEODESIC_CODECS_MODULE, RTLD_LAZY);
  if (module == nullptr)
    throw Error("the module for picture files cannot be loaded, so install the program again: {}",
                ::dlerror());  // NOLINT(concurrency-mt-unsafe): each thread has its own message.
  return reinterpret_cast<decltype(&geodesic_codecs)>(::dlsym(module, "geodesic_codecs"))();
}

const Codecs& codecs() {
  static const Codecs* const kCodecs = load_codecs();
  if (const int threads = pending_threads.exchange(0); threads > 0) kCodecs->set_threads(threads);
  return *kCodecs;
}

/// Calls a function of the module, in such a way that cancelling the present job stops it.
template <class Result, class... Arguments>
Result call_cancellably(Result (*function)(const Arguments&...), const Arguments&... arguments) {
  std::optional<Result> result;
  codecs().with_stop_token(current_stop_token(), [&] { result = function(arguments...); });
  return std::move(result).value();
}

bool changes_color_space(const Encoding& encoding) {
  const Codec codec = encoding.format.codec;
  const bool has_floats = codec == Codec::exr || codec == Codec::hdr ||
                          (codec == Codec::tiff && encoding.settings.tiff_type == SampleType::float32);
  return has_floats && encoding.space != nullptr && encoding.space != kOutputSpaces.data();
}

}  // namespace

EncodedImage encode_image(const Image& image, const Encoding& encoding, const std::string& name) {
  if (encoding.format.codec == Codec::png) return {encode_png(image, encoding, name), {}};
  if (!changes_color_space(encoding)) return call_cancellably(codecs().encode, image, encoding, name);
  Encoding tagged = encoding;
  tagged.icc_profile = linear_icc_profile(*encoding.space);
  EncodedImage encoded = call_cancellably(
      codecs().encode, with_converted_colors(image, matrix_from_srgb(encoding.space->primaries)), tagged,
      name);
  if (encoding.format.codec == Codec::hdr) add_radiance_primaries(encoding.space->primaries, encoded.bytes);
  return encoded;
}

std::string png_data_url(const Image& image) {
  ImageFormat format = *image_format_of("view.png");
  format.holds_scene = false;
  const std::vector<unsigned char> bytes = encode_png(image, {format, {}, {}, ""}, "report");
  return "data:image/png;base64," +
         codecs().base64({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

StoredImage read_image_file(const std::filesystem::path& path) {
  return call_cancellably(codecs().read, path);
}

std::string read_embedded_scene(const std::filesystem::path& path) {
  std::string scene = codecs().read_attribute(path, kSceneAttribute);
  if (scene.empty()) {
    throw Error("{}: holds no scene; only the PNG and EXR files that render-blackhole writes do",
                path.string());
  }
  return scene;
}

std::string read_part_id(const std::filesystem::path& path) {
  return codecs().read_attribute(path, kPartAttribute);
}

std::string read_software(const std::filesystem::path& path) {
  return codecs().read_attribute(path, kSoftwareAttribute);
}

void set_codec_threads(int threads) { pending_threads = threads; }

bool needs_codecs(const std::filesystem::path& output) {
  const ImageFormat* format = image_format_of(output);
  return format != nullptr && format->codec != Codec::png;
}

std::jthread load_codecs_in_background() {
  return std::jthread([] {
    try {
      codecs();
    } catch (const Error&) {
      return;
    }
  });
}

}  // namespace geodesic::internal
