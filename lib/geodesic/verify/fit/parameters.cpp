#include "geodesic/verify/fit/parameters.h"

#include "geodesic/physics/emitters/no_disk.h"
#include "geodesic/render/camera/pose.h"
#include "geodesic/scene/sections.h"

namespace geodesic::internal {
namespace {

bool is_logarithm(Parameter which) {
  return which == Parameter::log_field_of_view || which == Parameter::log_distance;
}

bool is_possible(const World& world) {
  const Viewpoint* view = world.camera->viewpoint();
  if (view == nullptr) return true;
  const double spin = world.black_hole.spin;
  if (view->radius() < 1.001 * horizon_radius(spin) || !(length(view->observer_velocity(spin)) < 1))
    return false;
  return view->launch == RayLaunch::observer ||
         CoordinateLaunch(spin, view->radius(), sincos_degrees(view->inclination)).is_outside_ergosphere();
}

/// An offset of the azimuth turns the whole camera about the spin axis, and so its target and its `up` too.
void turn_aim(Camera& camera, double degrees) {
  const Viewpoint* view = camera->viewpoint();
  if (view == nullptr || degrees == 0) return;
  const Placement placement = view->placement;
  const FieldTable fields = camera->fields();
  for (const auto& [key, numbers] : {std::pair{"look_at", placement.look_at}, {"up", placement.up}}) {
    const Field* field = find_by_key(fields, key);
    if (field == nullptr || numbers.empty()) continue;
    field->set(placement.numbers_of(rotation_about_spin(degrees).to_outer(placement.in_hole_frame(numbers))));
  }
}

}  // namespace

MarchFaults Parameters::faults() const {
  using enum Parameter;
  const Parameters& p = *this;
  return {p[newtonian],           p[extra_bending],  p[constant_speed],     p[position_fixed],
          p[position_per_radius], p[velocity_fixed], p[velocity_per_radius]};
}

std::vector<Parameter> members_of(const ParameterSet& set) {
  std::vector<Parameter> members;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (set[i]) members.push_back(static_cast<Parameter>(i));
  }
  return members;
}

ParameterScale scale_of(Parameter which) {
  constexpr double kMostSpin = 0.9999;
  switch (which) {
    case Parameter::inclination:
      return {2e-3, 25, 0, 180};
    case Parameter::spin:
      return {3e-4, 0.6, -kMostSpin, kMostSpin};
    case Parameter::azimuth:
    case Parameter::roll:
      return {2e-3, 45};
    case Parameter::aim_right:
    case Parameter::aim_up:
      return {2e-4, 20};
    case Parameter::offset_right:
    case Parameter::offset_down:
      return {1e-2, 100};
    case Parameter::constant_speed:
      return {1e-4, 0.7, -1, 3};
    case Parameter::position_fixed:
    case Parameter::velocity_fixed:
      return {1e-3, 2, -10, 10};
    default:
      return {1e-4, 0.7, -50, 50};
  }
}

WorldParameters::WorldParameters(const World& world, Size size) : world_(world) {
  using enum Parameter;
  world_.disk = NoDisk();
  const FieldTable fields = world_.camera->fields();
  const Viewpoint* view = world_.camera->viewpoint();
  if (const Field* hole_size = find_by_key(fields, "hole_size")) {
    find_by_key(fields, "distance")->set(view->radius());
    hole_size->set(std::string("auto"));
  }
  keys_ = {{inclination, "inclination"}, {azimuth, "azimuth"}};
  if (const char* key = world_.camera->field_of_view_key(size.width, size.height))
    keys_.push_back({log_field_of_view, key});
  if (view == nullptr) {
    keys_.insert(keys_.end(), {{aim_right, "center", 0}, {aim_up, "center", 1}, {roll, "hole_tilt"}});
  } else {
    keys_.insert(keys_.end(),
                 {{log_distance, "distance"}, {aim_right, "yaw"}, {aim_up, "pitch"}, {roll, "roll"}});
    available_ = parameters_from(offset_right, offset_down);
  }
  available_ |= only(spin) | only(log_radius_unit) | parameters_from(log_stretch, velocity_per_radius);
  given_[spin] = world.black_hole.spin;
  given_[log_radius_unit] = log(world.units.length_in_m());
  for (const auto& [parameter, key, item] : keys_) {
    const FieldValue value = find_by_key(fields, key)->get();
    given_[parameter] = parameter_value(
        parameter, item ? std::get<std::vector<double>>(value)[*item] : std::get<double>(value));
    available_ |= only(parameter);
  }
}

std::string WorldParameters::camera_key(Parameter which) const {
  const auto found = std::ranges::find(keys_, which, &CameraKey::parameter);
  if (found == keys_.end()) return "";
  const std::optional<std::size_t>& item = found->item;
  return item ? found->key + '.' + std::to_string(*item) : found->key;
}

double WorldParameters::key_value(Parameter which, double value) {
  return is_logarithm(which) ? exp(value) : value;
}

double WorldParameters::parameter_value(Parameter which, double key_value) {
  return is_logarithm(which) ? log(key_value) : key_value;
}

std::optional<World> WorldParameters::world_with(const Parameters& values) const {
  World world = world_;
  world.black_hole.spin = values[Parameter::spin];
  const FieldTable fields = world.camera->fields();
  for (const auto& [parameter, key, item] : keys_) {
    const Field& field = *find_by_key(fields, key);
    const double number = key_value(parameter, values[parameter]);
    if (is_logarithm(parameter) && !field.info.range.holds(number)) return std::nullopt;
    FieldValue value = field.get();
    (item ? std::get<std::vector<double>>(value)[*item] : std::get<double>(value)) = number;
    field.set(value);
  }
  turn_aim(world.camera, values[Parameter::azimuth] - given_[Parameter::azimuth]);
  return is_possible(world) ? std::optional(world) : std::nullopt;
}

}  // namespace geodesic::internal
