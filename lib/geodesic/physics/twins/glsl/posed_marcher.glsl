// Starts the marcher's rays from a camera that place_camera has set up.
Ending trace_posed_marcher(vec3 view) {
  vec3 velocity = direction_of(aimed(view));
  Sight sight = sight_along(velocity);
  if (scene.coordinate_launch == 0.0f) {
    velocity = direction_of(sight.momentum);
    velocity.z = mul(scene.radial_speed, velocity.z);
  }
  Photon photon;
  photon.place = from_observer(vec3(0.0f, 0.0f, -scene.start_distance));
  photon.velocity = from_observer(velocity);
  return march(photon, mad(velocity.x, velocity.x, mul(velocity.y, velocity.y)), energy_at_infinity(sight),
               mul(scene.twist, sight.momentum.x));
}
