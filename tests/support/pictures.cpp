#include "support/pictures.h"

#include <OpenImageIO/imageio.h>

namespace geodesic::internal {

StoredPicture stored_picture(const std::string& path) {
  OIIO::ImageSpec options;
  options.attribute("oiio:UnassociatedAlpha", 1);
  const auto input = OIIO::ImageInput::open(path, &options);
  if (!input) throw std::runtime_error(OIIO::geterror());
  const OIIO::ImageSpec& spec = input->spec();
  StoredPicture picture = {spec.width, spec.height, spec.channelnames, {}, {}};
  for (int i = 0; i < spec.nchannels; ++i) picture.types.emplace_back(spec.channelformat(i).c_str());
  picture.values.resize(spec.image_pixels() * picture.names.size());
  if (!input->read_image(0, 0, 0, spec.nchannels, OIIO::TypeDesc::FLOAT, picture.values.data())) {
    throw std::runtime_error(input->geterror());
  }
  return picture;
}

}  // namespace geodesic::internal
