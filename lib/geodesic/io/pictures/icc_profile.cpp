#include "geodesic/io/pictures/icc_profile.h"

#include "geodesic/base/core/error.h"
#include "geodesic/base/core/text.h"
#include "geodesic/io/pictures/file_bytes.h"

namespace geodesic::internal {
namespace {

constexpr std::size_t kIccHeaderSize = 128;

[[noreturn]] void refuse_damaged_profile() { throw Error("its ICC profile is damaged"); }

/// Returns the data of a tag, which is empty if the profile has no such tag.
std::string_view icc_tag(std::string_view profile, std::string_view signature) {
  constexpr std::size_t kEntrySize = 12;
  const std::string_view table =
      bytes_at(profile, kIccHeaderSize + 4, kEntrySize * unsigned_at(profile, kIccHeaderSize, 4));
  for (std::size_t at = 0; at < table.size(); at += kEntrySize) {
    if (bytes_at(table, at, 4) == signature)
      return bytes_at(profile, unsigned_at(table, at + 4, 4), unsigned_at(table, at + 8, 4));
  }
  return {};
}

/// Reads a signed fixed-point number with 16 bits after the point.
double fixed_point_at(std::string_view tag, std::size_t offset) {
  if (offset + 4 > tag.size()) refuse_damaged_profile();
  return static_cast<std::int32_t>(unsigned_at(tag, offset, 4)) / 65536.0;
}

Rgb colorant_of(std::string_view tag) {
  if (!tag.starts_with("XYZ ")) refuse_damaged_profile();
  return {fixed_point_at(tag, 8), fixed_point_at(tag, 12), fixed_point_at(tag, 16)};
}

/// Section 10.18 defines five types of function, each a special case of the last.
ParametricCurve parametric_curve_of(std::string_view tag) {
  const auto value = [&](std::size_t index) { return fixed_point_at(tag, 12 + 4 * index); };
  const std::uint64_t type = unsigned_at(tag, 8, 2);
  if (type > 4 || value(0) <= 0) refuse_damaged_profile();
  ParametricCurve curve = {value(0)};
  if (type >= 1) curve = {value(0), value(1), value(2)};
  if (type == 2) curve.e = value(3);
  if (type >= 3) curve = {value(0), value(1), value(2), value(3), value(4)};
  if (type == 4) curve = {value(0), value(1), value(2), value(3), value(4), value(5), value(6)};
  return curve;
}

/// Section 10.6: no entry is the identity, one entry is an exponent, and more are evenly spaced samples.
TransferCurve sampled_curve_of(std::string_view tag) {
  const std::uint64_t count = unsigned_at(tag, 8, 4);
  if (12 + 2 * count > tag.size()) refuse_damaged_profile();
  std::vector<double> entries(count);
  for (std::size_t i = 0; i < count; ++i) entries[i] = static_cast<double>(unsigned_at(tag, 12 + 2 * i, 2));
  if (count == 1 && entries[0] == 0) refuse_damaged_profile();
  if (count < 2) return ParametricCurve{count == 0 ? 1 : entries[0] / 256};
  return [entries = std::move(entries)](double x) {
    const double place = x * static_cast<double>(entries.size() - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(place), entries.size() - 2);
    return linear_mix(entries[first], entries[first + 1], place - static_cast<double>(first)) / 65535;
  };
}

/// Profiles approximate the curve of sRGB in many ways. The tolerance is a quarter of its largest distance
/// from a power of 2.2.
bool is_srgb_curve(const TransferCurve& curve) {
  for (int code = 0; code <= 255; ++code) {
    if (std::abs(curve(code / 255.0) - srgb_to_linear(code / 255.0)) > 0.002) return false;
  }
  return true;
}

TransferCurve icc_curve_of(std::string_view tag) {
  if (!tag.starts_with("para") && !tag.starts_with("curv")) refuse_damaged_profile();
  const TransferCurve curve = tag.starts_with("para") ? parametric_curve_of(tag) : sampled_curve_of(tag);
  return is_srgb_curve(curve) ? TransferCurve() : curve;
}

/// The description is ASCII in version 2, and UTF-16 in version 4.
bool is_described_as_srgb(std::string_view profile) {
  std::string description(icc_tag(profile, "desc"));
  std::erase(description, '\0');
  return description.find("sRGB") != std::string::npos;
}

}  // namespace

ColorEncoding encoding_of_icc_profile(std::string_view profile) {
  if (bytes_at(profile, 36, 4) != "acsp" || profile.size() < kIccHeaderSize + 4) refuse_damaged_profile();
  const auto tag = [&](std::string_view signature) { return icc_tag(profile, signature); };
  const std::string_view space = bytes_at(profile, 16, 4);
  if (space == "GRAY" && bytes_at(profile, 20, 4) == "XYZ " && !tag("kTRC").empty())
    return ColorEncoding::of(icc_curve_of(tag("kTRC")), {});
  if (space == "RGB ") {
    if (const std::string_view codes = tag("cicp"); codes.size() >= 12)
      return encoding_of_code_points(static_cast<unsigned char>(codes[8]),
                                     static_cast<unsigned char>(codes[9]));
    if (!tag("rXYZ").empty()) {
      const ColorMatrix to_xyz = {colorant_of(tag("rXYZ")), colorant_of(tag("gXYZ")),
                                  colorant_of(tag("bXYZ"))};
      ColorEncoding encoding;
      for (std::size_t i = 0; const char* name : {"rTRC", "gTRC", "bTRC"})
        encoding.curves[i++] = icc_curve_of(tag(name));
      encoding.matrix = matrix_to_srgb(to_xyz);
      return encoding;
    }
    if (is_described_as_srgb(profile)) return {};
  }
  throw Error(
      "its ICC profile for {} is not a matrix with curves, and so is not supported; convert it to sRGB",
      printable(trimmed(space)));
}

}  // namespace geodesic::internal
