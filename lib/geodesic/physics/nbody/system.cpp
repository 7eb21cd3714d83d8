#include "geodesic/physics/nbody/system.h"

#include "geodesic/base/core/choice.h"

namespace geodesic::internal {
namespace {

constexpr Range kMasses = {1e-15, 1e15};

Field vector_field(const char* key, std::vector<double>& member, FieldInfo info) {
  Field result = list_field(key, member, 3, std::move(info));
  result.min_items = 3;
  return result;
}

Field mass_field(double& mass) {
  return field("mass", mass, {.range = kMasses, .help = "The body's mass, in the scene's unit."});
}

}  // namespace

FieldTable CommonBodyKeys::with_common_fields(FieldTable own) {
  return joined(
      std::move(own),
      {vector_field("position", position,
                    {.range = {-1e18, 1e18}, .help = "The position [x, y, z] at `enter_time`."}),
       vector_field("velocity", velocity,
                    {.unit = "c", .range = {-1, 1, true}, .help = "The velocity [x, y, z] at `enter_time`."}),
       field("enter_time", enter_time,
             {.range = {0, 1e24}, .help = "The time at which the body joins the system."})});
}

FieldTable HoleEntry::fields() { return with_common_fields({mass_field(mass)}); }

FieldTable StarEntry::fields() {
  return with_common_fields(
      {mass_field(mass),
       field("radius", radius,
             {.range = {1e-15, 1e18}, .help = "The star's radius, which must be more than twice its mass."}),
       field("temperature", temperature,
             {.unit = "K", .range = {1000, 1e6}, .help = "The star's temperature, which sets its colour."})});
}

FieldTable BinaryEntry::fields() {
  return with_common_fields(
      {field("masses", masses,
             {.range = kMasses, .help = "The masses of the two bodies, in the scene's unit."}),
       field("radii", radii,
             {.range = {0, 1e18},
              .help = "The radii of the two bodies. 0 makes a black hole, and any other a star."}),
       field("separation", separation, {.range = {1e-15, 1e18}, .help = "The semi-major axis of the orbit."}),
       field("eccentricity", eccentricity,
             {.range = {0, 0.9999},
              .help = "The orbit's eccentricity. 0 starts a circular orbit with its post-Newtonian speed and "
                      "inward drift."}),
       angle_field("phase", phase, "The first body's starting angle in its orbit, from +x."),
       angle_field("tilt", tilt, "Turns the orbit about +x.")});
}

FieldTable SystemSettings::fields() {
  Field orders = list_field("post_newtonian", post_newtonian, 2,
                            {.range = {1, 2.5},
                             .help = "The post-Newtonian orders to include: 1 makes orbits precess, and 2.5 "
                                     "shrinks them. [] is Newtonian gravity."});
  orders.min_items = 0;
  return {
      items_field("bodies", bodies, "body", "One of a system's bodies.", kMaxEntries,
                  {.help = "The stars, holes and binaries. If there are any, the system replaces "
                           "`black_hole` and `disk`."}),
      field("duration", duration,
            {.range = {0, 1e24},
             .words = {"auto"},
             .help = "The time to simulate. auto follows a lone binary until it has merged, and anything "
                     "else for ten orbits."}),
      orders,
      choice_field("unsafe_start", unsafe_start,
                   {{UnsafeStart::refuse, "refuse"}, {UnsafeStart::move, "move"}},
                   {.help = "What happens to a body that starts too near another."}),
      field("debris", debris,
            {.range = {2, 1e6},
             .help = "The number of particles from each disrupted star, rounded down to pairs."}),
      field("settle", settle,
            {.help = "Makes returning debris settle into a disk. This is a visual effect, not physics."}),
      field("strands", strands,
            {.range = {0, 256},
             .help = "If this is above 0, the debris is a thin stream of this many strands, and not a cloud. "
                     "That stands in for the star's own gravity."}),
      field("stream_width", stream_width,
            {.range = {0, 1},
             .help = "How far the strands start from the stream's middle, in radii of the star."}),
      field("strength", strength,
            {.range = {1e-6, 1e6},
             .help =
                 "Colliding stars break up if their impact energy exceeds this times their binding energy."}),
      field("seed", seed, {.range = {0, 2147483647}, .help = "The random seed of the debris."}),
      field("sample_interval", sample_interval,
            {.range = {1e-15, 1e24},
             .words = {"auto"},
             .help = "The time between the rows of tables. auto follows the integrator's steps."}),
      field("follow", follow,
            {.range = {0, 63},
             .words = {"center_of_mass"},
             .help = "The id of the body that the camera faces and moves with."})};
}

FieldTable WaveSettings::fields() {
  return {
      field("inclination", inclination,
            {.unit = "degrees from +z",
             .range = {0, 180},
             .help = "The inclination of the observer of the waves."}),
      angle_field("azimuth", azimuth, "The azimuth of the observer of the waves."),
      angle_field("polarization", polarization, "Turns the axes of h₊ anticlockwise."),
      field("distance", distance,
            {.range = {1e-15, 1e30},
             .words = {"auto"},
             .help = "The observer's distance from the centre of mass. auto is 1000 times the total mass."}),
      field("solar_masses", solar_masses,
            {.range = {1e-9, 1e12},
             .help = "The system's total mass in solar masses, for WAV files. A larger mass sounds lower and "
                     "slower."})};
}

}  // namespace geodesic::internal
