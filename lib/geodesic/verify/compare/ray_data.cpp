#include "geodesic/verify/compare/ray_data.h"

namespace geodesic::internal {
namespace {

const Channel* channel_of(const ImagePair& pair, Channel ChannelPair::*side, std::string_view name) {
  const ChannelPair* channel = pair.find(name);
  return channel == nullptr ? nullptr : &(channel->*side);
}

}  // namespace

RayData::RayData(const ImagePair& pair, Channel ChannelPair::*side)
    : size_(pair.size),
      radius_(channel_of(pair, side, "radius")),
      azimuth_(channel_of(pair, side, "azimuth")),
      order_(channel_of(pair, side, "order")),
      flux_(channel_of(pair, side, "flux")),
      sky_{channel_of(pair, side, "sky_x"), channel_of(pair, side, "sky_y"),
           channel_of(pair, side, "sky_z")} {}

std::optional<double> RayData::value_at(const Channel* channel, int column, int row) const {
  if (channel == nullptr || column < 0 || row < 0 || column >= size_.width || row >= size_.height)
    return std::nullopt;
  const double value = channel->at(column, row);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<PixelHit> RayData::hit_at(int column, int row) const {
  const double radius = value_at(radius_, column, row).value_or(0);
  if (radius <= 0) return std::nullopt;
  PixelHit hit = {radius, value_at(azimuth_, column, row), std::nullopt};
  if (has_azimuth() && !(abs(hit.azimuth.value_or(HUGE_VAL)) < 1e6)) return std::nullopt;
  if (order_ == nullptr) return hit;
  const double order = value_at(order_, column, row).value_or(-1);
  if (order < 0) return std::nullopt;
  hit.order = static_cast<int>(std::min(order + 0.5, 1e3));
  return hit;
}

std::optional<Vec3> RayData::sky_at(int column, int row) const {
  const auto part = [&](std::size_t axis) { return value_at(sky_[axis], column, row).value_or(0); };
  const Vec3 direction = {part(0), part(1), part(2)};
  return has_sky() && length(direction) > 0 ? std::optional(normalized(direction)) : std::nullopt;
}

std::optional<double> RayData::flux_at(int column, int row) const { return value_at(flux_, column, row); }

}  // namespace geodesic::internal
