#include <OpenImageIO/imageio.h>

#include <fstream>

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/parallel.h"
#include "geodesic/base/image/orientation.h"
#include "geodesic/base/image/picture_tags.h"
#include "geodesic/io/codecs/open_image_io.h"
#include "geodesic/io/pictures/file_header.h"
#include "geodesic/io/pictures/truncation.h"

namespace geodesic::internal {
namespace {

using OIIO::TypeDesc;

std::string first_bytes_of(const std::filesystem::path& path, std::size_t count) {
  std::string bytes(std::min<std::uintmax_t>(count, std::filesystem::file_size(path)), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

FileHeader file_header_of(const std::filesystem::path& path, const std::string& format,
                          const OIIO::ImageSpec& spec) {
  FileHeader header = {format, first_bytes_of(path, FileHeader::bytes_needed(format)),
                       spec.get_int_attribute("Orientation", 1)};
  if (const OIIO::ParamValue* profile = spec.find_attribute("ICCProfile"))
    header.icc_profile.assign(static_cast<const char*>(profile->data()), profile->type().size());
  if (const OIIO::ParamValue* xy = spec.find_attribute("chromaticities", TypeDesc(TypeDesc::FLOAT, 8))) {
    const auto point = [&](int i) {
      return Point{xy->get_float_indexed(2 * i), xy->get_float_indexed(2 * i + 1)};
    };
    header.chromaticities = Chromaticities{point(0), point(1), point(2), point(3)};
  }
  header.color_space = spec.get_string_attribute(format == "openexr" ? "colorInteropID" : "oiio:ColorSpace");
  return header;
}

bool is_cube_map(const OIIO::ImageSpec& spec) {
  return spec.get_string_attribute("textureformat") == "CubeFace Environment";
}

/// For a cube map with mipmaps, OpenImageIO reports a single face in place of the display window.
OIIO::ROI display_window_of(const OIIO::ImageSpec& spec) {
  return is_cube_map(spec) && spec.full_width == spec.full_height ? spec.roi() : spec.roi_full();
}

/// Reads all the subimages of a file into one Image. Its extent is that of the first subimage; for OpenEXR,
/// that is the display window.
class Reader {
 public:
  explicit Reader(const std::filesystem::path& path) : path_(path) {
    check_readable(path);
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(path, unreadable)) fail("not a file");
    OIIO::ImageSpec options;
    options.attribute("oiio:UnassociatedAlpha", 1);
    input_ = OIIO::ImageInput::open(path.string(), &options);
    if (!input_) fail(first_line_of(OIIO::geterror()));
    const OIIO::ImageSpec& spec = input_->spec();
    canvas_ = is("openexr") ? display_window_of(spec) : spec.roi();
  }

  StoredImage read() {
    if ((is("png") && !is_complete_png(path_)) || (is("tiff") && !is_complete_tiff(path_)))
      fail("it is cut short");
    Image image = {canvas_.width(), canvas_.height(), {}};
    int part = 0;
    do {
      read_part(part, image);
    } while (input_->seek_subimage(++part, 0));
    const auto tags = std::make_shared<PictureTags>(layer_tags());
    const std::size_t color = tags->layer ? tags->layer->colors[0] : 0;
    const OIIO::ImageSpec spec = spec_of_part(names_[color].part);
    const FileHeader header = file_header_of(path_, input_->format_name(), spec);
    add_header_tags(header, spec, *tags);
    return {.name = path_.string(),
            .image = upright(std::move(image), header.orientation()),
            .depth = depths_[color],
            .can_hold_data = is("openexr"),
            .scene = specs_[0].get_string_attribute(kSceneAttribute),
            .tags = tags};
  }

 private:
  static constexpr std::size_t kMaxChannels = 1024;
  static constexpr int kRowsPerRead = 256;

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error("{}: not a readable picture: {}", path_.string(), cause.empty() ? "it is cut short" : cause);
  }

  bool is(std::string_view format) const { return format == input_->format_name(); }

  static Depth depth_of(const TypeDesc& type) {
    if (type == TypeDesc::UINT8) return Depth::uint8;
    if (type == TypeDesc::UINT16) return Depth::uint16;
    return type == TypeDesc::HALF ? Depth::half : Depth::full;
  }

  /// Only OpenEXR stores the names of channels. For other formats, OpenImageIO takes any two channels for R
  /// and G, although they are grey and something else.
  ColorLayer color_layer() const {
    const bool is_pair = !is("openexr") && std::ranges::count(names_, 0U, &ChannelName::part) == 2;
    return is_pair && names_[1].name != "A" ? ColorLayer{{0, 0, 0}} : find_color_layer(names_);
  }

  PictureTags layer_tags() const {
    PictureTags tags;
    tags.was_cropped = was_cropped_;
    try {
      tags.layer = color_layer();
    } catch (const Error& error) {
      tags.why_no_layer = error.what();
    }
    return tags;
  }

  /// A part inherits the attributes of the first part that it does not set itself.
  OIIO::ImageSpec spec_of_part(std::size_t part) const {
    OIIO::ImageSpec spec = specs_[part];
    spec.extra_attribs.merge(specs_[0].extra_attribs, false);
    return spec;
  }

  void add_header_tags(const FileHeader& header, const OIIO::ImageSpec& spec, PictureTags& tags) const {
    tags.is_cube_map = is_cube_map(spec);
    tags.has_premultiplied_codes = is("tiff") && is_integer(depth_of(spec.format)) &&
                                   spec.alpha_channel >= 0 &&
                                   spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
    try {
      tags.encoding = header.encoding();
    } catch (const Error& error) {
      tags.why_no_encoding = error.what();
    }
  }

  void check_part(const OIIO::ImageSpec& spec, std::size_t channels) const {
    if (spec.deep || spec.depth > 1) fail("deep and volume pictures are not supported");
    if (spec.width < 1 || spec.height < 1 || spec.nchannels < 1 || canvas_.width() < 1 ||
        canvas_.height() < 1)
      fail("it has no pixels");
    if (!is("openexr") && !fits_canvas(spec)) fail("a later part lies outside the first");
    const double values = std::max(static_cast<double>(channels) * canvas_.width() * canvas_.height(),
                                   static_cast<double>(spec.nchannels) * spec.width * spec.height);
    if (channels > kMaxChannels || values >= StoredImage::kMaxValues)
      fail(fmt::format("past the limit of {} channels or {:.0f} values", kMaxChannels,
                       StoredImage::kMaxValues));
  }

  bool fits_canvas(const OIIO::ImageSpec& spec) const {
    return canvas_.contains(spec.x, spec.y) &&
           canvas_.contains(spec.x + spec.width - 1, spec.y + spec.height - 1);
  }

  void add_channels(int part, const OIIO::ImageSpec& spec, Image& image) {
    const bool has_margin = spec.x > canvas_.xbegin || spec.x + spec.width < canvas_.xend ||
                            spec.y > canvas_.ybegin || spec.y + spec.height < canvas_.yend;
    const std::string part_name = is("openexr") ? spec.get_string_attribute("oiio:subimagename") : "";
    for (int c = 0; c < spec.nchannels; ++c) {
      Channel channel(image.width, image.height);
      for (int row = 0; has_margin && row < image.height; ++row) std::ranges::fill(channel.row(row), 0.0F);
      const std::string name(spec.channel_name(c));
      image.channels.push_back({part == 0 ? name : fmt::format("{}:{}", part + 1, name), channel});
      names_.push_back({static_cast<std::size_t>(part), part_name, name});
      depths_.push_back(depth_of(spec.channelformat(c)));
    }
  }

  void read_part(int part, Image& image) {
    const OIIO::ImageSpec& spec = specs_.emplace_back(input_->spec());
    const auto count = static_cast<std::size_t>(spec.nchannels);
    check_part(spec, image.channels.size() + count);
    was_cropped_ = was_cropped_ || !fits_canvas(spec);
    add_channels(part, spec, image);
    const int band = spec.tile_width > 0 ? spec.height : std::min(kRowsPerRead, spec.height);
    Channel values(spec.width * spec.nchannels, band);
    for (int top = 0; top < spec.height; top += band) {
      const int rows = std::min(band, spec.height - top);
      read_rows(part, spec, top, rows, values.row(0).data());
      parallel_for(static_cast<std::size_t>(rows), [&](std::size_t index) {
        const int row = static_cast<int>(index);
        deinterleave(values.row(row), std::span(image.channels).last(count), spec.x, spec.y + top + row);
      });
    }
  }

  /// Reading a truncated TIFF or JPEG file reports success but leaves an error pending, so both are checked.
  void read_rows(int part, const OIIO::ImageSpec& spec, int top, int rows, float* into) {
    const bool done = rows == spec.height
                          ? input_->read_image(part, 0, 0, spec.nchannels, TypeDesc::FLOAT, into)
                          : input_->read_scanlines(part, 0, spec.y + top, spec.y + top + rows, 0, 0,
                                                   spec.nchannels, TypeDesc::FLOAT, into);
    if (!done || input_->has_error()) fail(first_line_of(input_->geterror()));
  }

  /// Copies as much of a row as lies on the canvas. The row starts at (x, y) in the file's coordinates.
  void deinterleave(std::span<const float> pixels, std::span<NamedChannel> channels, int x, int y) const {
    const int begin = std::max(x, canvas_.xbegin);
    const int end = std::min(x + static_cast<int>(pixels.size() / channels.size()), canvas_.xend);
    if (y < canvas_.ybegin || y >= canvas_.yend || begin >= end) return;
    pixels = pixels.subspan(static_cast<std::size_t>(begin - x) * channels.size());
    for (std::size_t c = 0; c < channels.size(); ++c) {
      const std::span<float> into = channels[c]
                                        .pixels.row(y - canvas_.ybegin)
                                        .subspan(static_cast<std::size_t>(begin - canvas_.xbegin),
                                                 static_cast<std::size_t>(end - begin));
      for (std::size_t i = 0; i < into.size(); ++i) into[i] = pixels[i * channels.size() + c];
    }
  }

  std::filesystem::path path_;
  std::unique_ptr<OIIO::ImageInput> input_;
  OIIO::ROI canvas_;
  std::vector<OIIO::ImageSpec> specs_;
  std::vector<ChannelName> names_;  ///< This and `depths_` have an entry for each channel that was read.
  std::vector<Depth> depths_;
  bool was_cropped_ = false;
};

}  // namespace

StoredImage read_with_codec(const std::filesystem::path& path) { return Reader(path).read(); }

std::string read_attribute_with_codec(const std::filesystem::path& path, const char* name) {
  check_readable(path);
  const auto input = OIIO::ImageInput::open(path.string());
  if (!input) throw Error("{}: not a readable picture: {}", path.string(), first_line_of(OIIO::geterror()));
  return input->spec().get_string_attribute(name);
}

}  // namespace geodesic::internal
