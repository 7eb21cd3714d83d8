// The channels that an image comparison knows by name. The quantity in a channel determines how its values
// are compared; angles, for example, wrap around.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace geodesic::internal {

/// A `shift` is the observed frequency over the emitted one. A `label` is an integer, such as the number of
/// times that a ray crossed the disk's plane, or the code of where it ended.
enum class Quantity { color, alpha, flux, shift, length, angle, direction, label, unknown };

/// Returns the quantity in a channel. `name` is spelt as in a user's list of channels, such as "R" or
/// "sky_x".
Quantity quantity_of(std::string_view name);

inline bool measures_light(Quantity quantity) {
  return quantity == Quantity::color || quantity == Quantity::flux;
}

/// Returns whether the quantity is a result of tracing one ray, as opposed to a colour or an alpha value.
inline bool is_ray_data(Quantity quantity) {
  return quantity != Quantity::color && quantity != Quantity::alpha && quantity != Quantity::unknown;
}

/// Returns whether a scene can be fitted to these channels, which needs the radius or the direction on the
/// sky.
bool can_be_fitted(const std::vector<std::string>& names);

/// Converts the name of an EXR channel, such as "radius.Y", to the name that users list, such as "radius".
/// Unknown names are returned unchanged.
std::string listed_name_of(std::string_view file_channel);

/// In a list of channels, "-" and "_" stand for a channel that is not compared.
inline bool is_ignored(std::string_view name) { return name == "-" || name == "_"; }

/// Validates a list of channel names. Returns an error message, or an empty string if the list is valid.
std::string channel_list_error(const std::vector<std::string>& names);

}  // namespace geodesic::internal
