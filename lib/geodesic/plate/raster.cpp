#include "geodesic/plate/raster.h"

#include <algorithm>
#include <bit>

#include "geodesic/core/parallel.h"

namespace geodesic::internal {
namespace {

constexpr int kSide = 16;  // samples along a pixel's side
constexpr int kBandRows = 16;

/// Linear light times alpha, and alpha.
using Paint = std::array<float, Image::kColorChannels>;

Paint paint_of(const Canvas& canvas, double opacity) {
  const Srgb color = canvas.ground ? mixed(*canvas.ground, canvas.ink, opacity) : canvas.ink;
  const double alpha = canvas.ground ? 1 : opacity;
  const auto light = [&](std::size_t i) { return static_cast<float>(srgb_to_linear(color[i]) * alpha); };
  return {light(0), light(1), light(2), static_cast<float>(alpha)};
}

struct PaintedMark {
  Point center;
  double radius;
  Paint paint;
};

/// The samples, from `first` to before `end`, whose centres lie within `reach` of `middle`.
struct SampleRange {
  SampleRange(double middle, double reach, int lowest, int limit)
      : first(std::max(lowest, first_past(middle - reach))),
        end(std::min(limit, first_past(middle + reach))) {}

  static int first_past(double pixels) { return static_cast<int>(std::max(pixels * kSide + 0.5, 0.0)); }

  int first, end;
};

/// Some rows of the picture. Marks come front to back, and each paints the samples that are still bare.
class Band {
 public:
  Band(int width, int top, int bottom)
      : width_(width),
        top_(top),
        bottom_(bottom),
        pixels_(static_cast<std::size_t>(width * (bottom - top))) {}

  void draw(const PaintedMark& mark) {
    const double radius = mark.radius;
    const SampleRange rows(mark.center.y, radius, top_ * kSide, bottom_ * kSide);
    for (int y = rows.first; y < rows.end; ++y) {
      const double rise = (y + 0.5) / kSide - mark.center.y;
      const double half_chord = std::sqrt(std::max(radius * radius - rise * rise, 0.0));
      cover(y, SampleRange(mark.center.x, half_chord, 0, width_ * kSide));
    }
    const SampleRange columns(mark.center.x, radius, 0, width_ * kSide);
    for (int row = rows.first / kSide; row * kSide < rows.end; ++row) {
      for (int column = columns.first / kSide; column * kSide < columns.end; ++column) {
        pixel(column, row).take_up(mark.paint);
      }
    }
  }

  void store(std::size_t channel, float ground, Plane& plane) {
    for (int row = top_; row < bottom_; ++row) {
      const Pixel* from = &pixel(0, row);
      for (float& value : plane.row(row)) {
        value = (from->sum[channel] + static_cast<float>(kSide * kSide - from->painted) * ground) /
                (kSide * kSide);
        ++from;
      }
    }
  }

 private:
  struct Pixel {
    std::array<std::uint16_t, kSide> covered{};  ///< A bit for each sample.
    Paint sum{};
    int painted = 0;

    /// Paints the samples that were covered since the last call.
    void take_up(const Paint& paint) {
      int count = 0;
      for (const std::uint64_t bits : std::bit_cast<std::array<std::uint64_t, 4>>(covered))
        count += std::popcount(bits);
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += static_cast<float>(count - painted) * paint[i];
      painted = count;
    }
  };

  Pixel& pixel(int column, int row) {
    const int index = (row - top_) * width_ + column;
    return pixels_[static_cast<std::size_t>(index)];
  }

  void cover(int y, SampleRange run) {
    for (int column = run.first / kSide; column * kSide < run.end; ++column) {
      const auto below = [&](int x) {
        return (1U << static_cast<unsigned>(std::clamp(x - column * kSide, 0, kSide))) - 1;
      };
      pixel(column, y / kSide).covered[static_cast<std::size_t>(y % kSide)] |=
          static_cast<std::uint16_t>(below(run.end) & ~below(run.first));
    }
  }

  int width_, top_, bottom_;
  std::vector<Pixel> pixels_;
};

std::vector<std::vector<PaintedMark>> sort_into_bands(const Canvas& canvas, std::vector<Mark> marks,
                                                      double radius) {
  std::ranges::stable_sort(marks, std::greater(), &Mark::opacity);
  std::vector<std::vector<PaintedMark>> bands(
      static_cast<std::size_t>((canvas.height + kBandRows - 1) / kBandRows));
  Paint paint{};
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (i == 0 || marks[i].opacity != marks[i - 1].opacity) paint = paint_of(canvas, marks[i].opacity);
    const SampleRange rows(marks[i].center.y, marks[i].size * radius, 0, canvas.height * kSide);
    for (int band = rows.first / (kSide * kBandRows); band * kSide * kBandRows < rows.end; ++band) {
      bands[static_cast<std::size_t>(band)].push_back({marks[i].center, marks[i].size * radius, paint});
    }
  }
  return bands;
}

bool is_grey(const Srgb& color) { return color[0] == color[1] && color[1] == color[2]; }

}  // namespace

Image rasterize(const Canvas& canvas, std::vector<Mark> marks, double radius, Stage stage) {
  Image image = grey_image(canvas.width, canvas.height, Plane(canvas.width, canvas.height));
  std::vector<std::size_t> distinct = {0};
  if (!is_grey(canvas.ink) || !is_grey(canvas.ground.value_or(Srgb()))) distinct = {0, 1, 2};
  if (!canvas.ground) distinct.push_back(Image::kAlpha);
  for (const std::size_t channel : std::span(distinct).subspan(1)) {
    image.channels[channel].plane = Plane(canvas.width, canvas.height);
  }

  const Paint ground = paint_of(canvas, 0);
  const auto bands = sort_into_bands(canvas, std::move(marks), radius);
  parallel_for(bands.size(), [&](std::size_t index) {
    const int top = static_cast<int>(index) * kBandRows;
    Band band(canvas.width, top, std::min(top + kBandRows, canvas.height));
    for (const PaintedMark& mark : bands[index]) band.draw(mark);
    for (const std::size_t channel : distinct)
      band.store(channel, ground[channel], image.channels[channel].plane);
    stage.finish_one_of(bands.size());
  });
  return image;
}

}  // namespace geodesic::internal
