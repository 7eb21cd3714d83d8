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

void store_picture(const StoredPicture& picture, const std::string& path, const std::string& type) {
  OIIO::ImageSpec spec(picture.width, picture.height, static_cast<int>(picture.names.size()),
                       OIIO::TypeDesc(type));
  spec.channelnames = picture.names;
  spec.attribute("oiio:UnassociatedAlpha", 1);
  const auto output = OIIO::ImageOutput::create(path);
  if (!output || !output->open(path, spec) ||
      !output->write_image(OIIO::TypeDesc::FLOAT, picture.values.data()) || !output->close()) {
    throw std::runtime_error("cannot write " + path);
  }
}

}  // namespace geodesic::internal
