#include "geodesic/io/pictures/file_header.h"

#include "geodesic/base/core/error.h"
#include "geodesic/io/pictures/file_bytes.h"
#include "geodesic/io/pictures/icc_profile.h"
#include "geodesic/io/pictures/metadata_blocks.h"
#include "geodesic/io/pictures/radiance_header.h"

namespace geodesic::internal {
namespace {

constexpr Point kAcesWhite = {0.32168, 0.33767};

/// The values of OpenEXR's attribute `colorInteropID`, which newer programs write in place of
/// `chromaticities`.
constexpr std::array<std::pair<std::string_view, Chromaticities>, 5> kNamedSpaces = {{
    {"lin_ap0_scene", {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, kAcesWhite}},
    {"lin_ap1_scene", {{0.713, 0.293}, {0.165, 0.83}, {0.128, 0.044}, kAcesWhite}},
    {"lin_adobergb_scene", {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, kD65}},
    {"lin_p3d65_scene", kDisplayP3Primaries},
    {"lin_rec2020_scene", kRec2020Primaries},
}};

ColorEncoding exr_encoding(const FileHeader& header) {
  if (header.chromaticities) return {.matrix = matrix_to_srgb(*header.chromaticities)};
  for (const auto& [name, space] : kNamedSpaces) {
    if (name == header.color_space) return {.matrix = matrix_to_srgb(space)};
  }
  return {};
}

/// The chunk holds the primaries, the transfer curve, the matrix and whether the codes have the full range.
ColorEncoding png_code_point_encoding(std::string_view chunk) {
  if (chunk.size() != 4 || chunk[2] != 0) throw Error("its cICP chunk is damaged");
  if (chunk[3] == 0) throw Error("its cICP chunk states narrow-range codes, which are not supported");
  return encoding_of_code_points(static_cast<unsigned char>(chunk[0]), static_cast<unsigned char>(chunk[1]));
}

/// Both chunks count in units of 1e-5, and cHRM starts with the white point. Zeros state nothing.
ColorEncoding png_gamma_encoding(std::string_view gamma_chunk, std::string_view primaries_chunk) {
  const auto number = [](std::string_view chunk, std::size_t i) {
    return static_cast<double>(unsigned_at(chunk, 4 * i, 4)) / 1e5;
  };
  const auto point = [&](std::size_t i) {
    return Point{number(primaries_chunk, 2 * i), number(primaries_chunk, 2 * i + 1)};
  };
  const bool has_primaries = primaries_chunk.find_first_not_of('\0') != std::string_view::npos;
  const std::optional<ColorMatrix> matrix =
      has_primaries ? matrix_to_srgb(Chromaticities{point(1), point(2), point(3), point(0)}) : std::nullopt;
  const double gamma = number(gamma_chunk, 0);
  // The standard gives this pair of chunks as the stand-in for sRGB, and ImageMagick writes it as such.
  const bool means_srgb = has_primaries && !matrix && std::abs(gamma - 0.45455) < 1e-4;
  return ColorEncoding::of(gamma == 0 || means_srgb ? TransferCurve() : ParametricCurve{1 / gamma}, matrix);
}

/// The order of precedence is that of the third edition of the PNG standard.
ColorEncoding png_encoding(const FileHeader& header) {
  const auto chunk = [&](std::string_view type) { return png_chunk(header.bytes, type); };
  if (const MetadataBlock codes = chunk("cICP")) return png_code_point_encoding(*codes);
  if (!header.icc_profile.empty()) return encoding_of_icc_profile(header.icc_profile);
  if (chunk("sRGB")) return {};
  return png_gamma_encoding(chunk("gAMA").value_or(""), chunk("cHRM").value_or(""));
}

/// The box starts with a type, which says whether code points or an ICC profile follow.
ColorEncoding heif_encoding(std::string_view box) {
  if (box.size() <= 4) return {};
  if (!box.starts_with("nclx")) return encoding_of_icc_profile(box.substr(4));
  return encoding_of_code_points(static_cast<unsigned>(unsigned_at(box, 4, 2)),
                                 static_cast<unsigned>(unsigned_at(box, 6, 2)));
}

}  // namespace

std::size_t FileHeader::bytes_needed(std::string_view format) {
  if (format == "png" || format == "webp" || format == "heif") return std::string::npos;
  return format == "hdr" || format == "jpeg" ? std::size_t{1} << 20U : 0;
}

int FileHeader::orientation() const {
  // FITS has a keyword of that name, which is a position angle.
  if (format == "fits") return 1;
  if (format == "hdr") return radiance_orientation(bytes);
  // The Exif block goes before OpenImageIO's value, which may come from an outdated copy in XMP.
  MetadataBlock exif;
  if (format == "jpeg") exif = jpeg_exif(bytes);
  if (format == "png") exif = png_chunk(bytes, "eXIf");
  if (format == "webp") exif = webp_chunk(bytes, "EXIF");
  return exif_orientation(exif.value_or("")).value_or(decoded_orientation);
}

ColorEncoding FileHeader::encoding() const {
  if (format == "openexr") return exr_encoding(*this);
  if (format == "hdr") return radiance_encoding(bytes);
  if (format == "png") return png_encoding(*this);
  if (format == "heif") return heif_encoding(heif_color_box(bytes).value_or(""));
  if (color_space == "KodakLog")
    throw Error("its codes are logarithmic, which is not supported; convert it to EXR");
  const std::string_view profile =
      format == "webp" ? webp_chunk(bytes, "ICCP").value_or("") : std::string_view(icc_profile);
  return profile.empty() ? ColorEncoding() : encoding_of_icc_profile(profile);
}

}  // namespace geodesic::internal
