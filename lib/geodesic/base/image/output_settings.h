// The `output` section of a scene, which says how picture and video files are encoded.
#pragma once

#include <array>

#include "geodesic/base/color/primaries.h"
#include "geodesic/base/core/choice.h"

namespace geodesic::internal {

/// The type in which a file stores each channel of a pixel.
enum class SampleType { uint8, uint16, float16, float32 };

enum class ExrCompression { zip, piz, none };

/// How the six faces of a cube map are arranged in one file.
enum class CubeLayout { strip, cross };

/// A linear colour space that float files can be written in.
struct OutputSpace {
  const char* name;
  Chromaticities primaries;
};

inline constexpr std::array<OutputSpace, 3> kOutputSpaces = {
    {{"linear_srgb", kSrgbPrimaries}, {"acescg", kAcesCgPrimaries}, {"rec2020", kRec2020Primaries}}};

struct OutputSettings {
  SampleType png_type = SampleType::uint8;
  SampleType tiff_type = SampleType::uint16;
  SampleType exr_type = SampleType::float32;
  ExrCompression exr_compression = ExrCompression::zip;
  int jpeg_quality = 95;
  int video_quality = 70;
  CubeLayout cube_layout = CubeLayout::strip;
  const OutputSpace* color_space = kOutputSpaces.data();

  FieldTable fields() {
    return {
        choice_field("png_type", png_type, {{SampleType::uint8, "uint8"}, {SampleType::uint16, "uint16"}},
                     {.help = "The sample type of PNG files: 8 or 16 bits of sRGB."}),
        choice_field(
            "tiff_type", tiff_type,
            {{SampleType::uint8, "uint8"}, {SampleType::uint16, "uint16"}, {SampleType::float32, "float"}},
            {.help = "The sample type of TIFF files. Integers are sRGB; float is linear."}),
        choice_field(
            "exr_type", exr_type, {{SampleType::float16, "half"}, {SampleType::float32, "float"}},
            {.help = "The sample type of R, G, B and A in EXR files. Data channels are always float."}),
        choice_field(
            "exr_compression", exr_compression,
            {{ExrCompression::zip, "zip"}, {ExrCompression::piz, "piz"}, {ExrCompression::none, "none"}},
            {.help = "The compression of EXR files. All choices are lossless."}),
        field("jpeg_quality", jpeg_quality,
              {.range = {1, 100}, .help = "The quality of JPEG files. Colour is never subsampled."}),
        field("video_quality", video_quality,
              {.range = {1, 100},
               .help = "The quality of MP4 and WebM files. It also sets a GIF's number of colours."}),
        choice_field("cube_layout", cube_layout, {{CubeLayout::strip, "strip"}, {CubeLayout::cross, "cross"}},
                     {.help = "The layout of a cubemap in one file: a strip of 6×1 faces, or a 4×3 cross."}),
        table_field("color_space", color_space, kOutputSpaces,
                    {.help = "The linear colour space of EXR, HDR and float TIFF files, which state it. "
                             "Integer files are always sRGB."})};
  }
};

}  // namespace geodesic::internal
