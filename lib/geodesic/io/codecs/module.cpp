#include <OpenImageIO/imageio.h>
#include <OpenImageIO/strutil.h>

#include "geodesic/base/core/parallel.h"
#include "geodesic/io/codecs/open_image_io.h"
#include "geodesic/io/pictures/codecs.h"

namespace geodesic::internal {
namespace {

std::string base64_of(std::string_view bytes) {
  return OIIO::Strutil::base64_encode({bytes.data(), bytes.size()});
}

void set_threads(int threads) {
  OIIO::attribute("threads", threads);
  OIIO::attribute("exr_threads", threads == 1 ? -1 : threads);
}

constexpr Codecs kCodecs = {
    read_with_codec, read_attribute_with_codec, encode_with_codec, base64_of, set_threads, with_stop_token};

}  // namespace
}  // namespace geodesic::internal

const geodesic::internal::Codecs* geodesic_codecs() { return &geodesic::internal::kCodecs; }
