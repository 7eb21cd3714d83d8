#include "geodesic/render/styles/color/dot_field.h"

namespace geodesic::internal {
namespace {

/// Returns the radius of the kernel that draws a dot, in pixels. The kernel (1 − r²/R²)³ has the variance of
/// the dot's own profile when R is 1.15 times the dot's radius. It is widened so that it cannot fall between
/// pixels.
double dot_kernel_radius(double radius) { return sqrt(square(1.15 * radius) + square(1.25)); }

}  // namespace

double DotField::reach_of(const SkyStack& stack) {
  double reach = 0;
  for (const CompositedStar& star : stack.stars()) {
    if (star.dot_radius) reach = std::max(reach, dot_kernel_radius(*star.dot_radius));
  }
  return reach;
}

DotField::DotField(std::vector<DotImage> images, BlendSpace space, const Projection& projection)
    : images_(std::move(images)), space_(space), pixel_length_(projection.pixel_length()) {
  std::vector<Vec3> places;
  for (DotImage& image : images_) {
    image.radius = dot_kernel_radius(image.radius);
    reach_ = std::max(reach_, image.radius * pixel_length_);
    places.push_back(image.view);
  }
  tree_ = PointTree(places);
}

void DotField::draw(std::span<const Vec3> views, std::span<PixelLight> pixels) const {
  for (std::size_t i = 0; i < pixels.size() && !images_.empty(); ++i) {
    std::optional<Rgb> sum;
    tree_.for_each_within(views[i], reach_, [&](std::size_t index, Vec3 view) {
      const DotImage& image = images_[index];
      const double inside = 1 - squared_length(views[i] - view) / square(image.radius * pixel_length_);
      if (inside > 0)
        sum = sum.value_or(Rgb()) + 4 * square(inside) * inside / (kPi * square(image.radius)) * image.sum;
      return true;
    });
    if (sum) pixels[i].sky.light = decoded(encoded(pixels[i].sky.light, space_) + *sum, space_);
  }
}

}  // namespace geodesic::internal
